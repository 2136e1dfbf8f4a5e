"""What an edited unit must still hold."""

from rulewright.engine.combat.soundness import Faults
from rulewright.games.d00lite.combat.state import Unit
from rulewright.games.d00lite.content.catalog import ABILITIES
from rulewright.games.d00lite.content.house_rules import HouseRules

_ABILITY_IDS = {ability.id for ability in ABILITIES}
_ANY_RULES = HouseRules()  # They decide only how one falls, and either way is sound.


def faults(unit: Unit) -> Faults:
    if unit.body_points > unit.max_body_points:
        yield "body_points", f"has {unit.body_points} BP of only {unit.max_body_points}"
    if (unit.output is None) != (unit.max_output is None) or (unit.output or 0) > (unit.max_output or 0):
        yield "output", "needs `output` of at most `max_output`, or neither"
    if unit.status != unit.settled(unit.status, _ANY_RULES):
        yield "status", f"is {unit.status}, which does not fit its BP and Output"
    if lacking := _ABILITY_IDS.difference(unit.abilities):
        yield "abilities", f"has no score for {min(lacking)}"
    if unit.switched_off and not {each.name for each in unit.switches}.issuperset(unit.switched_off):
        yield (
            "switched_off",
            "has something in `switched_off` that is not the exact name of a system or shield",
        )
