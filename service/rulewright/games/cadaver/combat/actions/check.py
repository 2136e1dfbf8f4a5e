"""A check inside a fight."""

from rulewright.engine.combat.actions import BaseAction, Plan
from rulewright.games.cadaver.combat.actions.economy import check_room, round_penalties
from rulewright.games.cadaver.combat.actions.model import MakeCheck
from rulewright.games.cadaver.combat.rolling import Roll, living
from rulewright.games.cadaver.combat.state import Fight
from rulewright.games.cadaver.combat.wounds import settle
from rulewright.games.cadaver.rolls import check_effects, prepare, skill_name, topic_of
from rulewright.refusal import Refusal


def check_player(fight: Fight, action: BaseAction) -> None:
    """Or a player would roll every skill with their best attribute."""
    if type(action) is MakeCheck and action.skill and action.attribute:
        unit = fight.unit(action.actor)
        skill = unit.known_skills()[(topic_of(unit, action).skill or "").partition(":")[0]]
        if action.attribute not in skill.attributes:
            detail = f"Only the GM may pair {skill.name} with {action.attribute}."
            raise Refusal("gm_only", detail, errors=[{"pointer": "/action/attribute", "detail": detail}])


def plan_check(fight: Fight, action: MakeCheck) -> Plan:
    unit = living(fight.unit(action.actor))
    if not action.reflex:
        if unit is not fight.current or not unit.active:
            raise Refusal(
                "not_your_turn", f"{unit} cannot act now. A roll that is forced on it is a `reflex`."
            )
        check_room(unit, "check")
    topic = topic_of(unit, action)
    attempt = prepare(unit, topic, action, [] if action.reflex else round_penalties(fight, unit))
    what = skill_name(unit, topic.skill) if topic.skill else topic.attribute.capitalize()

    def perform() -> None:
        if not action.reflex:
            unit.taken.append("check")
        whole = attempt.plus(check_effects(unit, topic, action, fight.dice, fight))
        result = Roll(fight, unit, whole, action.target, lambda reached: 0).make()
        words = {"ends": "succeeds" if result.success else "fails", "what": what}
        fight.tell("check", "{actor} {ends} at {what}[, with {total}].", words, **result.facts(unit))
        settle(fight, unit)

    return Plan(f"Roll {what}", perform, cost=0 if action.reflex else 1)
