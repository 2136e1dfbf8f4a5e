"""The GM's actions that every game has."""

from collections.abc import Sequence
from typing import Any

from rulewright.engine.combat import conditions, turns
from rulewright.engine.combat.actions import (
    AddCombatant,
    BaseClearCondition,
    BaseDamage,
    BaseHeal,
    BaseSetCondition,
    GmActionOn,
    Plan,
    RemoveCombatant,
    Reveal,
    SetAnswers,
    SetOrder,
)
from rulewright.engine.combat.fight import AnyFight, Cause
from rulewright.engine.combat.questions import check_answers
from rulewright.engine.combat.roster import Roster
from rulewright.engine.combat.soundness import LARGEST_OPENING, check_size, saved_character
from rulewright.engine.combat.state import BaseCombatant
from rulewright.refusal import Refusal


def _aim(fight: AnyFight, action: GmActionOn) -> tuple[BaseCombatant, Cause]:
    unit = fight.unit(action.target)
    fight.rules.check_gm_target(unit, action)
    return unit, Cause(by=None if action.actor is None else fight.unit(action.actor), action=action)


def plan_damage(fight: AnyFight, action: BaseDamage, faces: tuple[int, ...] = ()) -> Plan:
    unit, cause = _aim(fight, action)
    return Plan(
        f"Damage {unit}", lambda: fight.rules.damage(fight, unit, action.amount, cause._replace(faces=faces))
    )


def plan_heal(fight: AnyFight, action: BaseHeal, faces: tuple[int, ...] = ()) -> Plan:
    unit, cause = _aim(fight, action)
    return Plan(
        f"Heal {unit}", lambda: fight.rules.heal(fight, unit, action.amount, cause._replace(faces=faces))
    )


def plan_set_condition(fight: AnyFight, action: BaseSetCondition) -> Plan:
    unit, cause = _aim(fight, action)
    return Plan(f"Set {action.condition} on {unit}", conditions.setting(fight, unit, action, cause))


def plan_clear_condition(fight: AnyFight, action: BaseClearCondition) -> Plan:
    unit = fight.unit(action.target)
    return Plan(f"Clear {action.condition} from {unit}", conditions.clearing(fight, unit, action))


def plan_reveal(fight: AnyFight, action: Reveal) -> Plan:
    unit = fight.unit(action.target)

    def reveal() -> None:
        unit.revealed = True
        fight.tell("revealed", "{target}'s numbers are revealed.", target=unit.id)

    return Plan(f"Reveal {unit}", reveal)


def plan_answers(fight: AnyFight, action: SetAnswers) -> Plan:
    unit = fight.unit(action.target)
    check_answers(action.answers, fight.rules.questions([unit]))

    def set_answers() -> None:
        unit.answers = dict(action.answers)
        fight.tell("answers_set", "{target} has new standing answers.", target=unit.id)

    return Plan(f"Set {unit}'s standing answers", set_answers)


def whole_order(fight: AnyFight, ids: Sequence[str]) -> list[str]:
    order = [fight.unit(id).id for id in ids]
    if sorted(order) != sorted(fight.by_id):
        raise Refusal("not_allowed", "`order` must name each combatant exactly once.")
    return order


def plan_order(fight: AnyFight, action: SetOrder) -> Plan:
    order = whole_order(fight, action.order)
    unit = fight.current if action.turn is None else fight.unit(action.turn)
    if unit is not fight.current and not unit.active:
        raise Refusal("not_allowed", f"{unit} is {unit.status}, and takes no turns.")

    def set_order() -> None:
        fight.state.order, fight.state.fixed_order = order, True
        fight.tell("order", "The order is {order}.", order=list(order))
        if unit is not fight.current:
            turns.end_turn(fight)
            turns.give_turn(fight, unit)

    return Plan("Set the turn order", set_order)


def plan_arrival(fight: AnyFight, action: AddCombatant[Any], roster: Roster) -> Plan:
    order = fight.state.order
    place = len(order) if action.before is None else order.index(fight.unit(action.before).id)
    for index, unit in enumerate(fight.units if action.combatant.character else ()):
        if unit.character is not None:
            roster.remember(unit.id, saved_character(fight, index).homebrew())
    # A plan changes nothing, so they are enlisted in a fight of the same combatants.
    trial = fight.rules.look(fight.state.model_copy(update={"combatants": list(fight.units)}))
    units = roster.enlist(trial, action.combatant, "/action/combatant")
    check_size(trial.state, LARGEST_OPENING)

    def arrive() -> None:
        fight.units.extend(units)
        fight.by_id.update(trial.by_id)
        order[place:place] = [unit.id for unit in units]
        for unit in units:
            fight.tell("joined", "{target} joins the fight.", target=unit.id)
            turns.enter(fight, unit)

    return Plan(f"Add {action.combatant.id}", arrive)


def plan_departure(fight: AnyFight, action: RemoveCombatant) -> Plan:
    unit = fight.unit(action.target)
    if len(fight.units) == 1:
        raise Refusal("not_allowed", f"{unit} is the last combatant. End the fight instead.")

    def depart() -> None:
        state = fight.state
        fight.tell("left", "{target} leaves the fight.", target=unit.id)
        if state.turn == unit.id:
            unit.status = "dead"  # So that the turn cannot come back to it.
            turns.pass_turn(fight)
        fight.units[:] = [other for other in fight.units if other is not unit]
        state.order.remove(unit.id)
        if state.turn == unit.id:
            state.turn = state.order[0]
        fight.rules.forget(fight, unit)
        del fight.by_id[unit.id]

    return Plan(f"Remove {unit}", depart)
