"""How tactics answer the questions that have a cost. What is free, they take."""

from collections.abc import Mapping

from rulewright.engine.combat.fight import Fight
from rulewright.engine.combat.questions import ACCEPT, DECLINE
from rulewright.games.psychodriver.combat.state import Armament, Deed, State, Unit


def only_if(worth_it: bool) -> str:
    return ACCEPT if worth_it else DECLINE


def is_thrifty(unit: Unit) -> bool:
    return bool(unit.tactics and unit.tactics.thrifty)


def on_taking_a_hit(unit: Unit, ally: Unit) -> str:
    """The sturdier of the two takes it, and nobody takes one for an ally who is down."""
    return only_if(
        ally.active and not unit.is_critical() and unit.hp + 3 * unit.armor > ally.hp + 3 * ally.armor
    )


def on_paying_for_more(unit: Unit, victim: Unit) -> str:
    """For more damage at the price of an action point, or else of strain that is not its last."""
    if not victim.active or victim.side == unit.side:
        return DECLINE
    return ACCEPT if unit.action_points else "strain" if unit.strain > 1 and not is_thrifty(unit) else DECLINE


def on_foiling(holder: Unit, victim: Unit | None) -> str:
    """A STYLE token is kept for an attack on one of its side who could not take much more."""
    at_risk = victim and victim.side == holder.side and victim.active and victim.is_critical()
    return only_if(bool(at_risk) and not is_thrifty(holder))


def on_wearing_a_shield(unit: Unit, damage: int) -> str:
    """Armor is free, and a shield's integrity does not come back by itself."""
    return only_if(damage > unit.armor and (unit.is_critical() or not is_thrifty(unit)))


def on_striking_beside(weapons: Mapping[str, Armament]) -> str:
    """The heaviest weapon with no blast, which would catch its own wielder."""
    safe = {
        choice: sum(weapon.damage.values()) for choice, weapon in weapons.items() if not weapon.blast_radius
    }
    return max(safe, key=safe.__getitem__, default=DECLINE)


def on_undoing(fight: Fight[State, Unit], unit: Unit, target: Unit) -> str:
    """The number of the action that hurt its side most."""
    harms = [harm_done(fight, unit, deed) for deed in target.deeds_known_to(unit)]
    return str(harms.index(max(harms)) + 1)


def harm_done(fight: Fight[State, Unit], unit: Unit, deed: Deed) -> int:
    """The HP that an action cost the unit's own side."""
    return sum(
        change.lost_hp
        for change in deed.changes
        if (other := fight.find(change.id)) and other.side == unit.side
    )
