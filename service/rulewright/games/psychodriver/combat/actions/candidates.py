"""The actions worth trying for `combat/actions`. Planning each one decides whether it is offered."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from rulewright.engine.combat.actions import BaseAction
from rulewright.engine.combat.fight import Fight
from rulewright.engine.copying import variant
from rulewright.games.psychodriver.combat.actions import model as actions
from rulewright.games.psychodriver.combat.actions.basics import disarming_reach
from rulewright.games.psychodriver.combat.actions.economy import can_strain
from rulewright.games.psychodriver.combat.actions.loot import pick_ups
from rulewright.games.psychodriver.combat.actions.movement import SECOND_MINDS_RUN, speed_of
from rulewright.games.psychodriver.combat.actions.uses import (
    NARRATIVE,
    Usable,
    own_uses,
    use_of,
)
from rulewright.games.psychodriver.combat.attack import hands
from rulewright.games.psychodriver.combat.attack.model import modes_of
from rulewright.games.psychodriver.combat.attack.plan import lunge_of
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.ground.footing import Footing
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Armament, State, Unit
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.games.psychodriver.content.terms import THROWN
from rulewright.games.psychodriver.features.hooks import USE
from rulewright.model import unchecked
from rulewright.refusal import Refusal

MOST_HANDS = 20
# Every weapon is offered against every enemy in range, unless that would make the list longer than this.
MOST_PAIRINGS = 600


def candidates(scene: Scene, unit: Unit) -> Iterator[BaseAction]:
    """Each as it is, and again by a second mind."""
    for action in _plain(scene, unit):
        yield action
        if unit.copilot and _uses_stats(unit, action):
            yield variant(action, copilot=True)


def instead(fight: Fight[State, Unit], action: BaseAction, refusal: Refusal) -> BaseAction | None:
    """The same, paid in strain, where the action points fall short."""
    if refusal.code != "not_enough_actions" or vars(action)["actor"] != fight.state.turn:
        return None
    return variant(action, strain=True) if can_strain(fight.current, 1) else None


def out_of_turn(unit: Unit) -> Iterator[BaseAction]:
    for id, use in _usables():
        if use.any_turn and id in unit.features:
            yield actions.Use(actor=unit.id, feature=id)
    if unit.style:
        yield actions.Stunt(actor=unit.id)


def _uses_stats(unit: Unit, action: BaseAction) -> bool:
    if isinstance(action, actions.Move):
        return unit.doll and ("run" not in unit.used or SECOND_MINDS_RUN in unit.used)
    if isinstance(action, actions.Use):
        return (use_of(action.feature) or NARRATIVE).rolls
    return isinstance(action, actions.Attack | actions.Shove | actions.Disarm)


def _plain(scene: Scene, unit: Unit) -> Iterator[BaseAction]:
    enemies = scene.hostiles(unit)
    if scene.on_grid:
        enemies.sort(key=lambda enemy: grid.distance(unit.body, enemy.body))
    nearest = enemies[: MOST_PAIRINGS // max(len(unit.weapons), 1)]
    for weapon in unit.weapons:
        yield from _attacks(scene, unit, weapon, nearest)
    yield from _moves(scene, unit)
    for weapon in unit.weapons:
        if weapon.blast_radius and scene.on_grid:
            yield actions.Attack(actor=unit.id, weapon=weapon.id, at=unit.position)
    yield from _uses(scene, unit)
    yield from pick_ups(scene, unit)
    # What plainly cannot be done is not tried, since a refusal costs as much as a plan.
    disarms_at = disarming_reach(unit)[0]
    mark = actions.MarkTarget(actor=unit.id, target=unit.id, weapon=next(iter(unit.held), None))
    for enemy in enemies:
        if scene.within(unit, enemy, max(disarms_at, 1)) is not False:
            yield actions.Shove(actor=unit.id, target=enemy.id)
            yield actions.Disarm(actor=unit.id, target=enemy.id)
        yield variant(mark, target=enemy.id)
    yield from _handling(unit)
    yield (actions.StandUp if unit.effect("prone") else actions.HitTheDeck)(actor=unit.id)
    for simple in (actions.Interact, actions.Yap, *[actions.Stunt] * bool(unit.style)):
        yield simple(actor=unit.id)
    for door in scene.state.map.doors_by(unit.body) if scene.on_grid else ():
        yield actions.Interact(actor=unit.id, door=door)
    # The book asks only that it has a weapon, which need not be in hand.
    stowed = (each.id for each in unit.weapons if each.id not in unit.dropped and not unit.held)
    yield actions.Suicide(actor=unit.id, weapon=next(stowed, None))


def _handling(unit: Unit) -> Iterator[BaseAction]:
    for weapon in unit.weapons:
        if weapon.id in unit.fired:
            yield actions.Reload(actor=unit.id, weapon=weapon.id)
        if weapon.id in unit.dropped:
            yield actions.PickUp(actor=unit.id, weapon=weapon.id)
        elif not weapon.integrated and unit.held != [weapon.id]:
            yield actions.Swap(actor=unit.id, weapon=weapon.id)
            if unit.held and weapon.id not in unit.held and len(unit.held) < MOST_HANDS:
                yield actions.Swap(actor=unit.id, held=[*unit.held, weapon.id])


def ways_of(unit: Unit, weapon: Armament, held: Sequence[str]) -> list[dict[str, Any]]:
    """The fields of each attack with it that differs, short of a throw, while it keeps hold of `held`."""
    modes = modes_of(weapon)
    ways: list[dict[str, Any]] = [{"mode": name} for name in modes]
    if not any(mode.usual for mode in modes.values()):
        ways.insert(0, {})
    most = min(hands.free_hands(unit, weapon, held), MOST_HANDS)
    if most > hands.usual_hands(weapon) and not weapon.integrated:
        ways.append({"hands": most})
    return ways


def _attacks(scene: Scene, unit: Unit, weapon: Armament, enemies: list[Unit]) -> Iterator[BaseAction]:
    ways = ways_of(unit, weapon, unit.held if weapon.id in unit.held else ())
    lunge = trait.lunge if (trait := lunge_of(weapon)) else 0
    farthest = max(weapon.range + lunge, weapon.thrown.range if weapon.thrown else 0)
    for enemy in enemies:
        if scene.within(unit, enemy, farthest) is False or not (
            lunge or scene.sees(unit, enemy) is not False
        ):
            continue
        # Beyond its reach the plain attack is already a throw.
        throws = weapon.thrown and scene.within(unit, enemy, weapon.range) is not False
        for way in ways + [{"mode": THROWN}] * bool(throws):
            yield unchecked(
                actions.Attack, {"actor": unit.id, "weapon": weapon.id, "target": enemy.id, **way}
            )


def _moves(scene: Scene, unit: Unit) -> Iterator[BaseAction]:
    path = None
    if scene.on_grid:
        footing = Footing(scene, unit)
        # One step nearly always finds an example, and a crowd of allies takes a few more.
        found = (footing.destinations(budget) for budget in (1, 4, 2 * unit.speed))
        goal = next((spaces[0] for spaces in found if spaces), None)
        if edge := footing.way_off(max(speed_of(unit), unit.movement)):
            yield actions.Move(actor=unit.id, to=edge)
        if goal is None:
            return
        path = grid.path_to(goal, footing.explore(4 + 2 * unit.speed, goal))
    threatened = "fallback" not in unit.used and scene.around(unit, scene.hostiles(unit)) != []
    move = actions.Move(actor=unit.id, path=path)
    for sprint in (None,) if "run" in unit.used else (None, True):
        for fallback in (None, True) if threatened else (None,):
            yield variant(move, sprint=sprint, fallback=fallback)


@cache
def _usables() -> list[tuple[str, Usable]]:
    return [(id, use) for id in FEATURES.having(USE) if (use := use_of(id))]


def _uses(scene: Scene, unit: Unit) -> Iterator[BaseAction]:
    known = [(id, use) for id, use in _usables() if use.anyone or id in unit.features]
    for id, use in [*known, *own_uses(unit)]:
        for fields in use.aim.examples(scene, unit):
            yield actions.Use(actor=unit.id, feature=id, **fields)
