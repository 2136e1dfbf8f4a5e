"""`Battle`: a fight that lives in this process. Checking, copying and wire models are only at its edge."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Generic, NamedTuple, Self

from rulewright.dice.roller import Roller, new_seed
from rulewright.engine.battle.offers import allowed, candidates, odds_in
from rulewright.engine.battle.replay import changes_since
from rulewright.engine.battle.resume import question_of_old_rules, resume
from rulewright.engine.character.findings import Violation
from rulewright.engine.character.table import Table
from rulewright.engine.combat import gm
from rulewright.engine.combat.actions import AddCombatant, Answer, BaseAction, GmAction, Plan
from rulewright.engine.combat.entrants import BaseStartRequest
from rulewright.engine.combat.fight import AnyFight, Fight
from rulewright.engine.combat.odds import AttackOdds
from rulewright.engine.combat.questions import ACCEPT, ASK, DECLINE_ALL, Decider, Pause, Policy, Step
from rulewright.engine.combat.roster import Roster
from rulewright.engine.combat.rules import NO_DICE, CombatRules
from rulewright.engine.combat.soundness import (
    LARGEST_OPENING,
    LARGEST_STATE,
    check_size,
    check_sound,
    is_larger,
    saved_character,
    size_of,
)
from rulewright.engine.combat.state import Paused, StateT, UnitT
from rulewright.engine.copying import clone
from rulewright.engine.events.model import Event, Question
from rulewright.engine.events.narration import Logged, for_holder
from rulewright.model import Json, parse
from rulewright.refusal import Refusal

_ANY_NUMBER = 10**12


class Ended(NamedTuple):
    characters: dict[str, Any]
    """By id, each combatant that entered as a character, as the fight leaves it."""
    loot: list[tuple[str, str | Json]]
    """Each item that a fallen NPC carried, after that one's id."""


class Battle(Generic[StateT, UnitT]):
    """Opened from a roster with `Battle.start`, or from a state, which is checked and left as it is."""

    def __init__(
        self,
        rules: CombatRules[StateT, UnitT],
        state: StateT | Json,
        roller: Roller | None = None,
        table: Table[Any, Any] | None = None,
        in_place: bool = False,
    ) -> None:
        """`table` has the packs for those who join. With `in_place` it changes `state`, and spares a copy."""
        self.rules = rules
        self.roller = roller or Roller(new_seed(), "server", most_dice=_ANY_NUMBER)
        self.log: list[Logged] = []
        self.taken: list[Step] = []
        """Each step so far: an action, or the actor and the choice of an answer that a policy gave."""
        self.warnings: list[Violation] = []
        self._table, self._quiet = table, False
        self._question: Question | None = None
        self._memo: dict[Any, Any] = {}
        self._use(parse(rules.state_type, state) if isinstance(state, dict) else state, borrowed=not in_place)
        if self.state.turn:  # It is nobody's while `muster` fills the state.
            check_sound(self.fight)

    @classmethod
    def muster(
        cls,
        rules: CombatRules[StateT, UnitT],
        roster: BaseStartRequest[Any, Any, Any] | Json,
        roller: Roller | None = None,
    ) -> Self:
        """A fight with everyone in place, before anything is rolled. `open` begins it."""
        request = parse(rules.start_type, roster) if isinstance(roster, dict) else roster
        table = rules.characters.shelf.table(request)
        state = rules.state_type(
            round=0, turn="nobody", step=0, order=[], combatants=[], house_rules=table.house_rules,
            **rules.setting(request),
        )  # fmt: skip
        state.turn = ""
        battle, enlisting = (
            cls(rules, state, roller or request.roller(most_dice=_ANY_NUMBER), table, in_place=True),
            Roster(table),
        )
        for index, entrant in enumerate(request.combatants):
            enlisting.enlist(battle.fight, entrant, f"/combatants/{index}")
        state.order, state.fixed_order = list(battle.fight.by_id), request.order is not None
        state.turn = state.order[0]
        if request.order is not None:
            state.order = gm.whole_order(battle.fight, request.order)
        check_size(state, LARGEST_OPENING)
        battle.warnings = enlisting.warnings
        return battle

    @classmethod
    def start(
        cls,
        rules: CombatRules[StateT, UnitT],
        roster: BaseStartRequest[Any, Any, Any] | Json,
        roller: Roller | None = None,
        policy: Policy = ASK,
    ) -> Self:
        """Opens a fight from what `combat/start` takes."""
        battle = cls.muster(rules, roster, roller)
        battle.open(policy)
        return battle

    def fork(self, roller: Roller, quiet: bool = False) -> Self:
        """The same fight with other dice, and an empty log. A quiet one cannot tell its events."""
        twin = copy(self)
        twin.roller, twin.log, twin.taken, twin._quiet = roller, [], [], quiet
        twin._use(clone(self.state), borrowed=False)
        return twin

    @property
    def state(self) -> StateT:
        return self.fight.state

    @property
    def over(self) -> bool:
        return self.rules.is_over(self.fight)

    @property
    def pending(self) -> Question | None:
        """The question that the next action must answer."""
        if self.state.paused and self._question is None:
            found = resume(self.rules, self.state, NO_DICE, None, ASK, lambda fight, step: None)
            self._question = found.question or question_of_old_rules(self.state)
        return self._question

    def events(self) -> list[Event]:
        """All that has happened since it was opened, for the GM."""
        return [for_holder(each, self.rules.events[each.type]) for each in self.log]

    def open(self, policy: Policy = ASK) -> None:
        self._step(None, policy, self.rules.open)

    def act(self, action: BaseAction | Json, policy: Policy = ASK) -> None:
        """Takes one action, or raises a `Refusal`. `policy` answers the questions that come up."""
        if isinstance(action, dict):
            action = self.rules.parse_action(action)
        if self.state.paused is None:
            self._own()
            if isinstance(action, GmAction):  # It may change who is in the fight, and forks share the memo.
                self.fight.memo = self._memo = {}
            self._perform(action, self._plan(action), policy)
        elif isinstance(action, Answer):
            self._resume(action, policy)
        else:
            raise self.answer_required()

    def act_first(
        self, propose: Callable[[Fight[StateT, UnitT]], Iterable[BaseAction]], policy: Policy = ASK
    ) -> None:
        """Takes the first of the proposed actions that the rules allow, or else ends the turn."""
        self._own()
        fight, plan_of = self.fight, self.rules.plan
        for action in propose(fight):
            try:
                plan = plan_of(fight, action)
            except Refusal:
                continue
            return self._perform(action, plan, policy)
        key = "end_turn", fight.state.turn
        action = self._memo.get(key) or self._memo.setdefault(key, self.rules.end_turn_type(actor=key[1]))
        return self._perform(action, plan_of(fight, action), policy)

    def answer_by(self, policy: Policy) -> None:
        """Puts the pending question to a policy that takes steps. Unanswered, it stays as it is."""
        self._resume(None, policy)

    def answer_required(self) -> Refusal:
        question = self.pending
        assert question
        return Refusal(
            "answer_required", f"{self.fight.unit(question['actor'])} must answer first: {question['text']}"
        )

    def offers(self) -> list[tuple[BaseAction, Plan]]:
        """What may be done now, each with its plan; while a question waits, its answers."""
        if question := self.pending:
            replies = question["options"]
            return [
                (Answer(actor=question["actor"], choice=each["id"]), Plan(each["label"], list))
                for each in replies
            ]
        return allowed(self.fight, candidates(self.fight))

    def odds(
        self, action: BaseAction | Json, assume: Mapping[str, str] | None = None, target: str | None = None
    ) -> AttackOdds:
        if self.state.paused:
            raise self.answer_required()
        action = self.rules.parse_action(action) if isinstance(action, dict) else action
        return odds_in(self.fight, action, assume or {}, target)

    def end(self) -> Ended:
        """Closes the fight."""
        if self.state.paused:
            raise self.answer_required()
        self._own()
        fight, rules = self.fight, self.rules
        fight.decider.policy = DECLINE_ALL
        rules.end_fight(fight)
        characters = {
            unit.id: rules.hand_back(fight, unit, saved_character(fight, index))
            for index, unit in enumerate(fight.units)
            if unit.character is not None
        }
        fallen = (unit for unit in fight.units if unit.character is None and not unit.active)
        return Ended(characters, [(unit.id, item) for unit in fallen for item in rules.loot(unit)])

    def _use(self, state: StateT, borrowed: bool) -> None:
        self.fight: Fight[StateT, UnitT] = Fight(self.rules, state, self.roller, Decider(), self._quiet)
        self.fight.log, self.fight.memo = self.log, self._memo
        self._borrowed = borrowed
        self._before: StateT | None = None
        """A copy of the state as it is now, if one is at hand."""

    def _own(self) -> None:
        if self._borrowed:
            original = self.state
            self._use(clone(original), borrowed=False)
            self._before = original

    def _plan(self, action: BaseAction) -> Plan:
        if not isinstance(action, AddCombatant):
            return self.rules.plan(self.fight, action)
        roster = Roster(
            self._table or replace(self.rules.characters.shelf.plain, house_rules=self.state.house_rules)
        )
        plan = gm.plan_arrival(self.fight, action, roster)
        self.warnings += roster.warnings
        return plan

    def _perform(self, action: BaseAction, plan: Plan, policy: Policy) -> None:
        self._step(action, policy, lambda fight: self.rules.perform(fight, action, plan))

    def _step(
        self, action: BaseAction | None, policy: Policy, run: Callable[[Fight[StateT, UnitT]], None]
    ) -> None:
        fight, may_grow = self.fight, isinstance(action, GmAction)
        before = self._before or (clone(fight.state) if policy.may_pause or may_grow else None)
        self._before = None
        told, drawn, steps = len(self.log), len(self.roller.drawn), len(self.taken)
        fight.decider.policy, fight.decider.answers, fight.set_off = policy, [], 0
        fight.marks.clear()
        idle, fight.decider.on_step = fight.decider.on_step, partial(self._count, fight)
        self._count(fight, action)
        try:
            try:
                run(fight)
            except Pause as pause:
                assert before
                self._pause(
                    pause.question, before, action, fight.decider, self._faces(drawn), len(self.log) - told
                )
            if before and (may_grow or fight.state.paused):
                _check_growth(before, fight.state)
        except Refusal:
            if before:
                del self.log[told:], self.taken[steps:]
                self._question = None
                self._use(before, borrowed=True)
            raise
        finally:
            fight.decider.on_step = idle  # A cycle would keep the whole state until the collector ran.

    def _resume(self, answer: Answer | None, policy: Policy) -> None:
        shown, drawn, steps = self.state, len(self.roller.drawn), len(self.taken)
        try:
            before, action, replay, question = resume(
                self.rules, shown, self.roller, answer, policy, self._count
            )
        except Refusal:
            del self.taken[steps:]
            raise
        if not replay.caught_up:
            self._count(replay.fight, answer or (shown.turn, ACCEPT))
        elif len(self.taken) == steps and question:
            self._question = question
            return
        self.log += replay.fight.log[replay.events_sent :]
        self._use(replay.fight.state, borrowed=False)
        self._question = None
        if question:
            self._pause(
                question, before, action, replay, replay.faces + self._faces(drawn), len(replay.fight.log)
            )

    def _count(self, fight: AnyFight, step: Step | None) -> None:
        """Begins a step, which draws from its own stream of the seed."""
        state = fight.state
        self.roller.switch(state.step)
        state.step += 1
        state.rules_revision = self.rules.revision
        if step is not None:
            self.taken.append(step)

    def _faces(self, since: int) -> list[int]:
        return [die["face"] for die in self.roller.drawn[since:]]

    def _pause(
        self,
        question: Question,
        before: Any,
        action: BaseAction | None,
        decider: Decider,
        faces: list[int],
        told: int,
    ) -> None:
        self._question = question
        self.state.paused = Paused(
            before=changes_since(before, self.state),
            action=action.model_dump(mode="json", exclude_none=True) if action else None,
            answers=decider.decisions(),
            faces=faces,
            events_sent=told,
        )


def _check_growth(before: StateT, now: StateT) -> None:
    if is_larger(now, LARGEST_STATE):
        check_size(now, max(size_of(before), LARGEST_STATE))
