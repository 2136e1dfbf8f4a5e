"""What an edited state must still hold for the rules to work with it."""

from collections.abc import Container
from itertools import chain
from operator import itemgetter

from rulewright.engine.combat.fight import Fight
from rulewright.engine.combat.soundness import Faults, refuse_first, unsound
from rulewright.games.psychodriver.combat.attack.hands import fewest_hands
from rulewright.games.psychodriver.combat.ground.footing import edge_feature
from rulewright.games.psychodriver.combat.ground.grid import Map
from rulewright.games.psychodriver.combat.state import State, Unit
from rulewright.games.psychodriver.combat.wounds import status_of
from rulewright.games.psychodriver.content.catalog import FEATURE_NAMES, STATUSES, TRAITS

_TRAITS = frozenset(trait.id for trait in TRAITS)
_FEATURES = frozenset(feature.id for feature in FEATURE_NAMES) - _TRAITS
_EFFECTS = frozenset(kind.id for kind in STATUSES)
_BY_WEAPON = ("held", "dropped", "fired", "ammo", "integrity")
_by_weapon = itemgetter(*_BY_WEAPON)
MOST_USED = 500


def check_setting(fight: Fight[State, Unit]) -> None:
    state = fight.state
    if (state.map.width is None) != (state.map.height is None):
        raise unsound("map", "A map has both a width and a height, or neither.")
    if len({unit.position is None for unit in state.combatants}) > 1:
        raise unsound("combatants", "Either every combatant has a position, or none has.")
    for unit in fight.units:
        if unit.effects or unit.target or unit.objective:
            refuse_first(state, unit, _ties(unit, fight.by_id))
        if unit.position is not None:
            refuse_first(state, unit, _place(unit, state.map))


def faults(unit: Unit) -> Faults:
    return chain(_pools(unit), _gear(unit))


def _pools(unit: Unit) -> Faults:
    if unit.hp > unit.max_hp:
        yield "hp", f"has {unit.hp} HP, above its maximum of {unit.max_hp}"
    if unit.strain > unit.max_strain:
        yield "strain", f"has {unit.strain} strain, above its maximum of {unit.max_strain}"
    if unit.hp and unit.overkill:
        yield "overkill", "has both HP and overkill"
    if unit.status != status_of(unit) and not (unit.status == "dead" and not unit.hp):
        yield "status", f"is {status_of(unit)} by its HP and overkill, and not {unit.status}"
    if len(unit.used) > MOST_USED:
        yield "used", f"has more than {MOST_USED} entries in `used`"


def _gear(unit: Unit) -> Faults:
    owned, held, copilot = unit.weapons, unit.held, unit.copilot
    weapons = {weapon.id: weapon for weapon in owned}
    if len(weapons) < len(owned):
        yield "weapons", "has two weapons with one id"
    if copilot and [weapon.id for weapon in copilot.weapons] != list(weapons):
        yield "copilot", "has different weapons in its two minds"
    for weapon in owned + copilot.weapons if copilot else owned:
        if not _TRAITS.issuperset(weapon.traits):
            yield "weapons", f"has a trait on the {weapon.name} that is not in the catalog"
    for field, ids in zip(_BY_WEAPON, _by_weapon(unit.__dict__), strict=False):
        for id in ids:
            if id not in weapons:
                yield field, f"has '{id}' in `{field}`, and no such weapon"
    free = unit.hands
    for id in held:
        needs = fewest_hands(weapons[id])
        free -= needs
        if free < 0 or not needs or id in unit.dropped or held.count(id) > 1:
            yield "held", "cannot hold all that is in `held`"
    if not _FEATURES.issuperset(unit.features):
        yield "features", f"has '{min(set(unit.features) - _FEATURES)}', which is no feature's id"


def _ties(unit: Unit, ids: Container[str]) -> Faults:
    named = [unit.target, unit.objective.target if unit.objective else None]
    for effect in unit.effects:
        named += (effect.source, effect.target)
        if effect.id not in _EFFECTS or unit.effect(effect.id) is not effect:
            yield "effects", f"has the effect '{effect.id}' twice, or there is no such effect"
    for id in named:
        if id is not None and id not in ids:
            yield "target" if id == unit.target else "effects", f"refers to '{id}', who is not in the fight"


def _place(unit: Unit, ground: Map) -> Faults:
    if not (ground.holds(unit.body) or edge_feature(unit)):
        yield "position", "is off the map"
    if ground.walls and not ground.solid.isdisjoint(unit.body.spaces()):
        yield "position", "is in a wall"
