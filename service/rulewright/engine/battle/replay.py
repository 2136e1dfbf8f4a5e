"""Pausing and resuming. No stack is saved: the action runs again from the top with what is known so far."""

from collections import deque
from collections.abc import Callable
from operator import ne
from typing import Any

from pydantic import ValidationError

from rulewright.dice.quantities import Dice
from rulewright.dice.roller import Roller
from rulewright.engine.combat.actions import Answer
from rulewright.engine.combat.fight import AnyFight, Fight
from rulewright.engine.combat.questions import Advice, Decider, Policy, Step, offered
from rulewright.engine.combat.rules import CombatRules
from rulewright.engine.combat.state import BaseCombatant, BaseState, Paused, StateT
from rulewright.engine.copying import Mutable, variant
from rulewright.engine.events.model import Question
from rulewright.model import Input, Json
from rulewright.refusal import Refusal
from rulewright.spelling import match

_BOOKKEEPING = {"step", "paused", "rules_revision"}


class Diverged(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "invalid_state",
            "This paused state does not follow from its action. "
            "Send it as it came, answer, and edit it after.",
        )


def _fixed_parts(state: BaseState[Any, Any]) -> Json:
    """Those that are replaced and never changed in place, such as a map, which may be large."""
    parts = ((name, part) for name, part in vars(state).items() if name not in _BOOKKEEPING)
    return {name: part for name, part in parts if isinstance(part, Input) and not isinstance(part, Mutable)}


def _same_cast(a: BaseState[Any, Any], b: BaseState[Any, Any]) -> bool:
    return [unit.id for unit in a.combatants] == [unit.id for unit in b.combatants]


def _compared(a: BaseState[Any, Any], b: BaseState[Any, Any]) -> tuple[Json, Json]:
    """The fields of each, but for the parts and combatants that they share."""
    skipped = _BOOKKEEPING | {name for name, part in _fixed_parts(a).items() if part is vars(b)[name]}
    if _same_cast(a, b):
        pairs = [pair for pair in zip(a.combatants, b.combatants, strict=True) if ne(*map(vars, pair))]
        a, b = variant(a, combatants=[x for x, _ in pairs]), variant(b, combatants=[y for _, y in pairs])
    return a.model_dump(mode="json", exclude=skipped), b.model_dump(mode="json", exclude=skipped)


def _earlier(before: Json, now: Json) -> Json:
    return {name: value for name, value in before.items() if now[name] != value}


def changes_since(before: StateT, now: StateT) -> Json:
    """The earlier values of what differs. Keeping only those stops a large fight from doubling in size."""
    old, new = _compared(before, now)
    changes = _earlier(old, new)
    if "combatants" in changes and _same_cast(before, now):
        pairs = zip(old["combatants"], new["combatants"], strict=True)
        changes["combatants"] = {was["id"]: _earlier(was, unit) for was, unit in pairs if was != unit}
    return changes


def rewound(state: StateT, paused: Paused) -> StateT:
    """The state as it was before the paused action."""
    kept = {**_fixed_parts(state), "combatants": {}}
    now = state.model_dump(mode="json", exclude=_BOOKKEEPING | kept.keys())
    before = {**now, **kept, **paused.before, "step": state.step, "paused": None}
    try:
        if isinstance(by_id := before["combatants"], dict):
            before["combatants"] = [
                unit.model_dump(mode="json") | by_id[unit.id] if unit.id in by_id else unit
                for unit in state.combatants
            ]
        return type(state).model_validate(before)
    except (ValidationError, TypeError):
        raise Diverged from None


class Replay(Decider, Dice):
    """Gives the recorded answers and faces until it reaches the pending question, and live ones after it.

    With no `answer`, that question goes to the policy, which is how it is found again.
    """

    def __init__(
        self,
        rules: CombatRules[Any, Any],
        shown: StateT,
        running: StateT,
        live: Dice,
        answer: Answer | None,
        policy: Policy,
        on_step: Callable[[AnyFight, Step], None],
    ) -> None:
        super().__init__(policy, on_step=lambda step: on_step(self.fight, step))
        assert shown.paused
        self.fight: AnyFight = Fight(rules, running, self, self)
        self.caught_up = False
        self.events_sent = shown.paused.events_sent
        self.faces: list[int] = []
        """Those that fell before the pending question."""
        self._shown, self._live, self._answer = shown, live, answer
        self._recorded, self._unused = deque(shown.paused.answers), deque(shown.paused.faces)

    def die(self, sides: int, lowest: int = 1) -> int:
        if self.caught_up:
            return self._live.die(sides, lowest)
        face = self._unused.popleft() if self._unused else None
        if face is None or not lowest <= face < lowest + sides:
            face = self.unrecorded_die(sides, lowest)
        self.faces.append(face)
        return face

    def decide(self, unit: BaseCombatant, question: Question, default: str, advice: Advice) -> str:
        if self.caught_up:
            return super().decide(unit, question, default, advice)
        if self._recorded and _answers(self._recorded[0], question):
            return self.record(question, self._recorded.popleft().choice)
        if not self.is_pending(not (self._recorded or self._unused)):
            return self.record(question, default)
        self.caught_up, self.events_sent = True, len(self.fight.log)
        if self._answer is None:
            return self.record(question, self.by_policy(unit, question, default, advice))
        choice = _chosen(self._answer, unit, question)
        self.on_step(self._answer)
        return self.record(question, choice)

    def unrecorded_die(self, sides: int, lowest: int) -> int:
        raise Diverged

    def is_pending(self, all_replayed: bool) -> bool:
        # An edit that the replay would overwrite is refused, and not lost in silence.
        if not all_replayed or ne(*_compared(self.fight.state, self._shown)):
            raise Diverged
        return True


class LooseReplay(Replay):
    """For an action that earlier rules began. It keeps each die and answer that still fits.

    A question that those rules did not ask gets its default. A die that they did not roll is seeded by the
    pause, so that each replay of it agrees.
    """

    def __init__(self, *arguments: Any, new_questions: int) -> None:
        super().__init__(*arguments)
        self._new_questions = new_questions
        """How many to pass over once all that was recorded is used."""
        self._spare = Roller(f"{self._shown.step} {list(self._unused)}")

    def unrecorded_die(self, sides: int, lowest: int) -> int:
        return self._spare.die(sides, lowest)

    def is_pending(self, all_replayed: bool) -> bool:
        self._new_questions -= all_replayed
        return self._new_questions < 0


class WrongAnswer(Refusal):
    pass


def _answers(earlier: Any, question: Question) -> bool:
    asked = (question["actor"], question["feature"])
    return (earlier.actor, earlier.feature) == asked and earlier.choice in offered(question)


def _chosen(answer: Answer, unit: BaseCombatant, question: Question) -> str:
    if not match(answer.actor, [unit.id]):
        raise WrongAnswer("not_your_turn", f"This question is for {unit}.")
    choices = offered(question)
    if (choice := match(answer.choice, choices)) is None:
        detail = f"'{answer.choice}' is not on offer. Choose one of: {', '.join(choices)}."
        raise WrongAnswer("invalid_choice", detail, suggestions=choices)
    return choice
