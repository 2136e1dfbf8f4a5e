"""Running and sprinting."""

from collections.abc import Callable
from functools import partial

from rulewright.engine.combat.actions import Plan
from rulewright.engine.events.model import Facts
from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.actions.economy import actor_of, turn_plan
from rulewright.games.psychodriver.combat.actions.model import Move
from rulewright.games.psychodriver.combat.attack.reactions import markers, retaliate, spring_marks
from rulewright.games.psychodriver.combat.events import given, plural
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.ground.footing import (
    LONGEST_SEARCH,
    Footing,
    before_bumping,
    check_budget,
    edge_feature,
    left_its_place,
)
from rulewright.games.psychodriver.combat.ground.grid import Body, Space
from rulewright.games.psychodriver.combat.limits import spend
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.content.catalog import FEATURE_NAMES, lifted_by
from rulewright.games.psychodriver.features.hooks import MOVED, SPEED_FACTOR
from rulewright.refusal import Refusal

MOST_MOVEMENT = 1_000_000
SECOND_MINDS_RUN = "run:copilot"
"""In `used` while the movement that is left comes from a second mind's Run or Sprint."""


def speed_of(unit: Unit, swifter_by: int = 0) -> int:
    speed = max(unit.speed + swifter_by, 0)
    for _, factor in unit.hooks.get(SPEED_FACTOR, ()):
        speed *= factor()
    return speed


def _allowance(scene: Scene, unit: Unit, action: Move) -> tuple[int, int, list[str]]:
    """The movement that it would have, the action points for that, and what it declares."""
    declared = ["fallback"] if action.fallback and "fallback" not in unit.used else []
    if "run" in unit.used:
        if not unit.movement or (action.sprint and "sprint" not in unit.used):
            raise Refusal("already_used", f"{unit} has already run or sprinted this turn.", ruling="repeats")
        return unit.movement, len(declared), declared
    declared += ["run", "sprint"] if action.sprint else ["run"]
    speed = speed_of(unit, scene.swifter_by(unit))
    return min(speed * (2 if action.sprint else 1), MOST_MOVEMENT), len(declared), declared


def plan_move(scene: Scene, action: Move) -> Plan:
    unit = actor_of(scene)
    budget, cost, declared = _allowance(scene, unit, action)
    scene.continues_copilot = SECOND_MINDS_RUN in unit.used
    footing = Footing(scene, unit) if scene.on_grid else None
    go = _on_grid(scene, footing, action, budget) if footing else _off_grid(scene, unit, action, budget)

    def move() -> None:
        unit.movement = budget
        unit.used |= dict.fromkeys(declared, "turn")
        if action.copilot and "run" in declared:
            unit.used[SECOND_MINDS_RUN] = "turn"
        for tag, factor in SPEED_FACTOR.results(unit.hooks if "run" in declared else {}):
            line = "{actor} has {factor} times its speed, for {amount} movement."
            scene.announce(
                unit, line, {"factor": factor}, private=True, feature=statuses.feature_of(tag), amount=budget
            )
        go()

    label = "Sprint" if action.sprint else "Run" if "run" in declared else "Move on"
    spaces = partial(footing.destinations, budget) if footing else None
    goal = action.to or (action.path[-1] if action.path else None)
    if footing and goal and not footing.on_map(goal):
        label, spaces = f"{label}, off the map", None
    return turn_plan(
        scene,
        f"{label}, falling back" if action.fallback else label,
        cost,
        move,
        moving=True,
        range=budget,
        spaces=spaces,
    )


def _on_grid(scene: Scene, footing: Footing, action: Move, budget: int) -> Callable[[], None]:
    path = action.path
    if (path is None) == (action.to is None) or path == [] or action.to == footing.unit.position:
        raise Refusal("not_allowed", "A move needs either a `path` or another space to go `to`.")
    if action.to is not None:
        came_from = footing.explore(budget, action.to)
        if action.to not in came_from:
            detail = f"No way to {list(action.to)} takes {min(budget, LONGEST_SEARCH)} movement or less."
            raise Refusal("out_of_range", detail)
        path = grid.path_to(action.to, came_from)
    assert path
    costs = footing.costs(path, budget)
    return lambda: walk(scene, footing.unit, path, costs)


def _off_grid(scene: Scene, unit: Unit, action: Move, budget: int) -> Callable[[], None]:
    factor = 2 if unit.effect("prone") else 1
    cost = budget if action.distance is None else action.distance * factor
    check_budget(unit, cost, budget)

    def go() -> None:
        spring_marks(scene, unit)
        for other in scene.named("leaves") or ():
            if (
                other.side != unit.side
                and unit.active
                and "fallback" not in unit.used
                and not scene.outside(other)
            ):
                retaliate(scene, other, unit)
        if not unit.active:
            scene.tell("interrupted", "{actor} goes no further.", actor=unit.id)
            return
        unit.movement -= cost
        line, words = (
            "{actor} moves[ {far} space{s}].",
            {"far": action.distance, "s": plural(action.distance)},
        )
        scene.tell("move", line, words, actor=unit.id, amount=cost, pool="movement", left=unit.movement)
        left_its_place(scene, unit)

    return go


def walk(scene: Scene, unit: Unit, path: list[Space], costs: list[int], feature: str | None = None) -> None:
    """Takes the steps one by one, until a reaction drops or moves the walker, or bars its way."""
    start, may_leave = unit.body[:2], edge_feature(unit) and not scene.outside(unit)
    walked: list[Space] = []
    before = unit.movement
    hostiles = [] if "fallback" in unit.used else scene.hostiles(unit)
    enemies = grid.near(unit.body, hostiles, len(path))
    marked = any(mark.target == unit.id for each in scene.units if each.effects for mark in each.effects)

    def report() -> None:
        nonlocal before
        if walked:
            _report_walk(scene, unit, walked, before - unit.movement, feature)
            walked.clear()
            before = unit.movement

    steps = before_bumping(scene, unit, path)
    bumps, path, ground = steps < len(path), path[:steps], scene.state.map
    for index, (space, cost) in enumerate(zip(path, costs, strict=False)):
        here = unit.body
        left = enemies and [
            each
            for each in enemies
            if ground.touch(each.body, here) and not ground.touch(each.body, Body(*space, unit.size))
        ]
        if watching := left + [each for each, _ in markers(scene, unit)] if marked else left:
            _provoke(scene, unit, watching, left, report)
            if not (unit.active and unit.body == here and _still_open(scene, unit, path[index:])):
                report()
                scene.tell("interrupted", "{actor} goes no further.", actor=unit.id, position=unit.body[:2])
                break
        unit.position = space
        unit.movement -= cost
        walked.append(space)
        if may_leave and scene.outside(unit):
            report()
            may_leave = False
            cross_edge(scene, unit)
    else:
        if bumps:
            report()
            line = "{actor} runs into something unseen, and stops."
            scene.tell("interrupted", line, actor=unit.id, position=unit.body[:2])
    report()
    if unit.active:
        if marked:
            spring_marks(scene, unit)
        MOVED.fire(unit.hooks, scene, unit, start)


def _provoke(
    scene: Scene, unit: Unit, watching: list[Unit], left: list[Unit], report: Callable[[], None]
) -> None:
    """Offers the marks on it, and a Retaliation to each enemy whose side it is about to leave."""
    here = unit.position
    # A break in the move would give away a hidden enemy who lets it pass.
    if not all(each.hidden for each in watching):
        report()
    spring_marks(scene, unit, report)
    for enemy in left:
        if unit.active and unit.position == here:
            retaliate(scene, enemy, unit, report)


def _still_open(scene: Scene, unit: Unit, path: list[Space]) -> bool:
    footing = Footing(scene, unit)
    inside = [space for space in path if scene.state.map.holds(Body(*space, unit.size))]
    free = footing.can_stop(path[-1]) and None not in map(footing.cost, inside)
    return free and before_bumping(scene, unit, path) == len(path)


def _report_walk(scene: Scene, unit: Unit, path: list[Space], cost: int, feature: str | None) -> None:
    facts: Facts = {"actor": unit.id, "path": list(path), "position": path[-1]}
    if feature is None:
        facts |= {"amount": cost, "pool": "movement", "left": unit.movement}
        if not scene.state.map.rough.isdisjoint(path):
            feature = lifted_by("difficult", unit.features)
    scene.tell("move", "{actor} moves to {position}.", **facts | given(feature=feature))
    left_its_place(scene, unit)


def cross_edge(scene: Scene, unit: Unit) -> None:
    feature = edge_feature(unit)
    assert feature
    spend(unit, feature)
    scene.announce(
        unit,
        "{actor} steps off the map[, by {feature}].",
        {"feature": FEATURE_NAMES[feature].name},
        feature=feature,
    )
