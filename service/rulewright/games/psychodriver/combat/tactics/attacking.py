"""Which attack to make, and on whom."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulewright.engine.combat.actions import BaseAction
from rulewright.games.psychodriver.combat.actions.economy import is_called_on
from rulewright.games.psychodriver.combat.actions.model import Reload
from rulewright.games.psychodriver.combat.attack import hands
from rulewright.games.psychodriver.combat.attack.plan import has_attack, is_paired
from rulewright.games.psychodriver.combat.limits import is_spent
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.combat.tactics.advice import is_thrifty
from rulewright.games.psychodriver.combat.tactics.kit import Way
from rulewright.games.psychodriver.combat.tactics.outlook import Outlook, payment

MOST_TARGETS_WEIGHED = 4
CLOSE_SHOT_SHARE = 0.8
PAID_FOR = 1_000
"""Added to the worth of an attack that is paid for already, which any other would lose."""


class Choice(NamedTuple):
    worth: float
    action: BaseAction


def open_ways(now: Outlook) -> list[Way]:
    """Those that it still has this round, if it can pay and reload. The best comes first."""
    unit, found = now.unit, []
    for way in now.kit.ways:
        weapon = way.weapon
        if (
            has_attack(unit, weapon)
            and weapon.id not in unit.dropped
            and unit.integrity.get(weapon.id) != 0
            and not (weapon.id in unit.ammo and (is_thrifty(unit) or not unit.ammo[weapon.id]))
            and not (way.mode and is_spent(unit, way.mode.trait, weapon))
            and not ("copilot" in way.fields and is_called_on(unit, "copilot"))
        ):
            found.append(way)
    return found


def price(now: Outlook, way: Way) -> int:
    """The action points for the attack, with any swap."""
    unit, weapon = now.unit, way.weapon
    paired = is_paired(unit, weapon)
    cost = 0 if paired and not way.radius else way.cost
    if weapon.integrated or unit.held == [weapon.id]:
        return cost
    return cost + hands.grip_for(now.fight, unit, weapon, way.fields.get("hands"), paired)[1].cost


def best_attack(now: Outlook, ways: list[Way]) -> Choice | None:
    """The best from where it stands, or the reload that comes before it."""
    unit, most = now.unit, 0.0
    best: Callable[[], BaseAction] | None = None
    for way in ways:
        bonus = PAID_FOR if is_paired(unit, way.weapon) else 0
        if way.worth + bonus <= most and not way.radius:
            continue
        loaded = hands.is_loaded(unit, way.weapon)
        if not (loaded or unit.action_points):
            continue
        target, worth = aim(now, way)
        if target is None or worth + bonus <= most or (not bonus and _puts_away_better(now, way)):
            continue
        strain = payment(now.unit, price(now, way), after=not loaded)
        if strain is not None:
            most = worth + bonus
            best = partial(way.attack, unit, target, strain) if loaded else partial(_reload, unit, way)
    return Choice(most, best()) if best else None


def _reload(unit: Unit, way: Way) -> Reload:
    return Reload(actor=unit.id, weapon=way.weapon.id)


def aim(now: Outlook, way: Way) -> tuple[Unit | None, float]:
    """The first target that it prefers and can hurt. For an area, the one that catches most, and no ally."""
    if not way.radius:
        for target in now.in_reach(now.targets, way.reach + way.lunge, 1):
            # Armor may stop all that it expects, and a high roll still get through.
            worth = max(way.worth - way.blunted * target.armor, way.worth / 100)
            close = way.weapon.kind == "gun" and now.body and now.gap(target) <= 1
            return target, worth * CLOSE_SHOT_SHARE if close else worth
        return None, 0
    best, most = None, 0.0
    for target in now.in_reach(now.targets, way.reach, MOST_TARGETS_WEIGHED):
        caught = now.caught(target, way.radius, now.targets)
        worth = sum(max(way.worth - way.blunted * each.armor, way.worth / 100) for each in caught)
        if worth > most:
            friends = now.caught(target, way.radius, now.side())
            if not friends or (friends == [now.unit] and not way.weapon.blast_radius):
                best, most = target, worth
    return best, most


def _puts_away_better(now: Outlook, way: Way) -> bool:
    """Whether it would stow a HUGE weapon that has just served, at the next turn's expense."""
    unit, main = now.unit, now.kit.ways[0].weapon
    stows = (
        main.size == "huge" and main.id in unit.held and not way.weapon.integrated and way.weapon is not main
    )
    return stows and not has_attack(unit, main) and unit.ammo.get(main.id) != 0
