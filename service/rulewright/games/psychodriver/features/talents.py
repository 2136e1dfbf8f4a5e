"""Talents and mods that serve their owner's own attacks and movement."""

from collections.abc import Callable

from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.actions.uses import NOBODY, Using, usable
from rulewright.games.psychodriver.combat.attack.model import LiveStrike
from rulewright.games.psychodriver.combat.attack.to_hit import in_smoke
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.limits import spend
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.games.psychodriver.features import hooks
from rulewright.refusal import Refusal

DRAGON_SLAYER = FEATURES["dragon_slayer"].question


def _first_this_round(live: LiveStrike, feature: str) -> int:
    if live.scene.is_blind(unit := live.attacker):
        return 0
    first = feature not in unit.used
    spend(unit, feature, "round")
    return int(first)


@FEATURES["firing_line"].on(hooks.ATTACK_DICE)
def firing_line(live: LiveStrike) -> int:
    scene, unit = live.scene, live.attacker
    beside = scene.around(unit, scene.allies(unit)) if live.shot else []
    if beside is None:
        scene.skip(unit, "firing_line", "who is `adjacent`")
    return int(bool(beside))


@FEATURES["gunslinger"].on(hooks.UNROLLED)
@FEATURES["gunslinger"].on(hooks.ATTACK_DICE)
def gunslinger(live: LiveStrike) -> int:
    weapon = live.strike.weapon
    return _first_this_round(live, "gunslinger") if weapon and weapon.size == "small" else 0


@FEATURES["target_acquired"].on(hooks.FIGHT_START)
def needs_a_target(scene: Scene, unit: Unit) -> None:
    if unit.target is None:
        scene.skip(unit, "target_acquired", "its `target`")


@FEATURES["target_acquired"].on(hooks.UNROLLED)
@FEATURES["target_acquired"].on(hooks.ATTACK_DICE)
def target_acquired(live: LiveStrike) -> int:
    hunted = live.target.id == live.attacker.target and live.target.active
    return _first_this_round(live, "target_acquired") if hunted else 0


@FEATURES["sole_proprietor"].on(hooks.DAMAGE)
def sole_proprietor(live: LiveStrike) -> int:
    scene, unit, target = live.scene, live.attacker, live.target
    if target.side == unit.side:
        return 0
    # Those whom this action has killed still count, so the order of an area's strikes makes no difference.
    others = [each for each in scene.units if each is not unit and each.id not in scene.dead_before]
    beside = scene.around(target, scene.within_bounds(others))
    if beside is None:
        scene.skip(unit, "sole_proprietor", "who is `adjacent` to {about}", target)
    return scene.dice.die(3) if beside == [] else 0


@FEATURES["dragon_slayer"].on(hooks.PIERCES)
def dragon_slayer(live: LiveStrike) -> bool:
    return live.critical and bool(
        live.scene.presume(live.attacker, DRAGON_SLAYER, "Ignore Armor?", ask=False)
    )


@FEATURES["expunged"].on(hooks.STAYS_HIDDEN)
def expunged(scene: Scene, unit: Unit) -> bool:
    covered = unit.effect("in_cover") or in_smoke(scene, unit)
    views = [
        scene.sees(each, unit)
        for each in scene.hostiles(unit)
        if not (covered or scene.has_cover(unit, each))
    ]
    return not any(views) and scene.known(
        None if None in views else True, unit, "expunged", "who is `in_sight`"
    )


@FEATURES["dual_admission"].on(hooks.DECLARED)
def dual_admission(scene: Scene, unit: Unit) -> Callable[[], None]:
    if unit.copilot is None or "dual_admission" not in unit.features:
        raise Refusal("not_allowed", f"{unit} has no second mind to take control.", ruling="copilot")
    if "dual_admission" in unit.used and not scene.continues_copilot:
        raise Refusal("already_used", f"{unit} has already used Dual-Admission this round.")

    def take_control() -> None:
        spend(unit, "dual_admission")
        scene.announce(unit, "{actor}'s second mind takes control.", private=True, feature="dual_admission")

    return take_control


def _on_mission(scene: Scene, unit: Unit) -> None:
    if unit.id == scene.state.turn and not unit.effect("on_mission"):
        statuses.give(scene, unit, "on_mission", unit, turns=0)


@FEATURES["not_for_honor"].on(hooks.DECLARED)
def serves_objective(scene: Scene, unit: Unit) -> Callable[[], None]:
    if "not_for_honor" not in unit.features:
        raise Refusal("not_allowed", f"`serves_objective` is for Not For Honor, which {unit} lacks.")
    return lambda: _on_mission(scene, unit)


@FEATURES["not_for_honor"].on(hooks.ACTING)
def acts_on_objective(scene: Scene, unit: Unit) -> None:
    if unit.objective and scene.aimed_at and scene.aimed_at.id == unit.objective.target:
        _on_mission(scene, unit)


@FEATURES["not_for_honor"].on(hooks.MOVED)
def moves_to_objective(scene: Scene, unit: Unit, start: grid.Space) -> None:
    if unit.objective:
        quarry, at = scene.find(unit.objective.target), unit.objective.at
        goals = [quarry.body] if quarry and not quarry.hidden_from(unit) else []
        goals += [grid.Body(*at)] if at else []
        if any(
            grid.distance(unit.body, goal) < grid.distance(grid.Body(*start, unit.size), goal)
            for goal in goals
        ):
            _on_mission(scene, unit)


@FEATURES["on_mission"].on(hooks.ROLL_FLAT)
def not_for_honor(scene: Scene, unit: Unit) -> int:
    return 1


def _only_without_a_grid(using: Using) -> None:
    if using.scene.on_grid:
        raise Refusal("not_allowed", "On a grid, Call of the Void is a `move` across the map's edge.")


@usable(FEATURES["call_of_the_void"], NOBODY, listed=29, check=_only_without_a_grid, cost=0, moving=True)
def call_of_the_void(using: Using) -> None:
    if using.scene.outside(using.user):
        statuses.clear(using.scene, using.user, "outside")
    else:
        spend(using.user, "call_of_the_void")
        statuses.give(using.scene, using.user, "outside", using.user)
