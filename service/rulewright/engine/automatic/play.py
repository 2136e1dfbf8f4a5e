"""The one loop that plays for combatants. `combat/play` and simulations both run it."""

from collections.abc import Collection, Iterable
from typing import Any, Literal
from zlib import crc32

from rulewright.engine.battle.battle import Battle
from rulewright.engine.combat.actions import BaseAction
from rulewright.engine.combat.fight import AnyFight
from rulewright.engine.combat.questions import ASK, Advice, Policy
from rulewright.engine.combat.state import BaseCombatant
from rulewright.engine.events.model import Question
from rulewright.refusal import Refusal
from rulewright.spelling import fold, match, near_misses, plain

DEFAULT_ROUNDS = 30
MOST_ACTIONS_IN_A_TURN = 100

Stopped = Literal["turn", "question", "over", "limit"]
# What a side takes another's health to be, as a share of the whole, by how it looks.
_LOOKS = {"unhurt": 1.0, "hurt": 0.6, "critical": 0.2, "down": 0.0}


class Automatic(Policy):
    """Plays some combatants by their tactics. `others` answers for the rest."""

    takes_steps = True

    def __init__(self, ids: Collection[str] | None = None, others: Policy = ASK, seed: str = "") -> None:
        """With no `ids` it plays everyone. `seed` is for those who pick a target at random."""
        self._ids, self._others, self._seed = ids, others, seed
        self.may_pause = ids is not None and others.may_pause

    def plays(self, id: str) -> bool:
        return self._ids is None or id in self._ids

    def answer(self, unit: BaseCombatant, question: Question, default: str, advice: Advice) -> str | None:
        return advice() if self.plays(unit.id) else self._others.answer(unit, question, default, advice)

    def propose(self, fight: AnyFight) -> Iterable[BaseAction]:
        unit = fight.current
        if not (unit.active and fight.rules.may_do_more(fight, unit)):
            return ()
        return fight.rules.tactics(fight, unit, self.targets(fight, unit))

    def targets(self, fight: AnyFight, unit: BaseCombatant) -> list[BaseCombatant]:
        """The enemies that it can see, in the order that it prefers them."""
        seen = fight.seen_hostiles(unit)
        if len(seen) < 2:
            return seen
        preferred = unit.tactics and unit.tactics.target
        if preferred == "random":
            # The same all round, so that it does not turn from one to another as it closes in.
            salt = f"{self._seed} {fight.state.round} {unit.id} "
            return sorted(seen, key=lambda other: crc32((salt + other.id).encode()) * 0x9E3779B1 % 2**32)
        seen = fight.rules.nearest_first(unit, seen)
        if preferred != "nearest":
            seen.sort(key=_apparent_health, reverse=preferred == "strongest")
        return seen


def _apparent_health(unit: BaseCombatant) -> float:
    if unit.revealed:
        left, full = unit.health
        return left / full
    return _LOOKS[unit.health_word]


def named(fight: AnyFight, auto: Iterable[str]) -> set[str]:
    """The ids of these combatants, and of all on these sides."""
    ids: set[str] = set()
    for typed in auto:
        found = {unit.id for unit in fight.units if plain(unit.side) == plain(typed)}
        if id := typed if typed in fight.by_id else None if found else match(typed, fight.by_id):
            found.add(id)
        if not found:
            known = {fold(name): name for unit in fight.units for name in (unit.id, unit.side)}
            detail = f"No combatant or side in this fight is called '{typed}'."
            raise Refusal("unknown_id", detail, suggestions=near_misses(typed, known))
        ids |= found
    return ids


def play(
    battle: Battle[Any, Any],
    automatic: Automatic,
    max_rounds: int = DEFAULT_ROUNDS,
    most_steps: int | None = None,
) -> Stopped:
    """Plays until someone else must act or answer, or the fight is over, or a limit is reached."""
    last_round = battle.state.round + max_rounds
    roller, taken = battle.roller, battle.taken
    turn, in_turn = (0, ""), 0
    while True:
        state = battle.fight.state
        if state.paused is None and battle.over:
            return "over"
        if state.paused is None and not automatic.plays(state.turn):
            return "turn"
        # Half of the dice are kept back, so that no action runs out of them half way.
        spent = most_steps is not None and (
            len(taken) >= most_steps or len(roller.drawn) * 2 >= roller.most_dice
        )
        if state.paused is not None:
            steps = len(taken)
            battle.answer_by(automatic)
            if len(taken) == steps:
                return "question"
        elif state.round >= last_round or spent:
            return "limit"
        else:
            in_turn = in_turn + 1 if turn == (state.round, state.turn) else 1
            turn = state.round, state.turn
            battle.act_first(automatic.propose if in_turn <= MOST_ACTIONS_IN_A_TURN else _nothing, automatic)


def _nothing(fight: AnyFight) -> Iterable[BaseAction]:
    return ()
