"""Who can be aimed at."""

from rulewright.engine.combat.state import HIDDEN
from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.content.catalog import FEATURE_NAMES
from rulewright.games.psychodriver.features.hooks import STAYS_HIDDEN
from rulewright.refusal import Refusal

# The spaces that something could be aimed at are listed this far out, which is past any range in the book.
FARTHEST_LISTED = 20


def aimed_at(scene: Scene) -> Unit:
    if scene.aimed_at is None:
        raise Refusal("not_allowed", "This action needs a `target`.")
    return scene.aimed_at


def other_target(scene: Scene, unit: Unit) -> Unit:
    target = aimed_at(scene)
    if target is unit:
        raise Refusal("not_allowed", f"{unit} cannot do that to itself.")
    return target


def enemy_target(scene: Scene, unit: Unit) -> Unit:
    target = aimed_at(scene)
    if target.side == unit.side or not target.active:
        raise Refusal("not_allowed", f"That takes an active enemy, which {target} is not.")
    return target


def objection(
    scene: Scene, unit: Unit, target: Unit, reach: int | None, sight: bool = True
) -> Refusal | None:
    """Why it cannot aim at the target. What the caller has not stated is no objection."""
    if target.status == "dead":
        return Refusal("not_allowed", f"{target} is dead.")
    if scene.outside(target):
        return Refusal("not_allowed", f"{target} is outside the map, and cannot be targeted.")
    if target.hidden_from(unit):
        return Refusal("not_allowed", f"{target} is Hidden, and cannot be targeted.", ruling="hidden")
    if reach is not None and scene.within(unit, target, reach) is False:
        if scene.walled_off(unit, target):
            return Refusal("no_line_of_sight", f"A wall is between {unit} and {target}.")
        distance = scene.distance(unit, target)
        where = "not adjacent" if distance is None else f"{distance} spaces away"
        return Refusal("out_of_range", f"{target} is {where}, and the range is {reach}.")
    if sight and scene.sees(unit, target) is False:
        return Refusal("no_line_of_sight", f"{unit} cannot see {target}.")
    return None


def check_target(scene: Scene, unit: Unit, target: Unit, reach: int | None, sight: bool = True) -> None:
    if refusal := objection(scene, unit, target, reach, sight):
        try:
            raise refusal
        finally:
            del refusal  # Or its traceback would make a cycle, which holds the whole request in memory.


def reachable(scene: Scene, unit: Unit, reach: int, first: Unit | None = None) -> list[Unit]:
    """Whom a free attack could go to: `first`, if it still can, and the enemies known to be in range."""
    others = [
        each for each in scene.hostiles(unit) if each is not first and scene.surely_reaches(unit, each, reach)
    ]
    ordered = [first, *others] if first and first.active else others
    return [each for each in ordered if not objection(scene, unit, each, reach)]


def check_space(scene: Scene, unit: Unit, space: grid.Space, reach: int) -> None:
    """Refuses a space that nothing could be thrown to or built on."""
    ground, spot = scene.state.map, grid.Body(*space)
    if (distance := grid.distance(unit.body, spot)) > reach:
        raise Refusal("out_of_range", f"{list(space)} is {distance} spaces away, and the range is {reach}.")
    if not ground.holds(spot) or space in ground.solid:
        raise Refusal("blocked", f"{list(space)} is a wall, or is off the map.")
    if not ground.sees(unit.body, spot):
        raise Refusal("no_line_of_sight", f"{unit} cannot see {list(space)}.")


def spaces_in_range(scene: Scene, unit: Unit, reach: int) -> list[grid.Space]:
    """Those that `check_space` allows."""
    return scene.state.map.in_view(unit.body, min(reach, FARTHEST_LISTED))


def centre_of(scene: Scene, unit: Unit, reach: int) -> grid.Space | None:
    """Checks where an area is aimed, and gives that space; None where there is no grid."""
    at, target = scene.said.get("at"), scene.aimed_at
    if at is not None and target:
        raise Refusal("not_allowed", "Give either `target` or `at`, and not both.")
    if scene.on_grid and scene.said.get("targets") is not None:
        raise Refusal("not_allowed", "`targets` has no use here, since the grid says whom an area catches.")
    if target:
        check_target(scene, unit, target, reach)
        return target.body.nearest(unit.body) if scene.on_grid else None
    if at is not None:
        check_space(scene, unit, at, reach)
        return (at[0], at[1])
    if scene.on_grid or scene.named("targets") is None:
        raise Refusal(
            "not_allowed", f"An area needs a `target`, or `{'at' if scene.on_grid else 'targets'}`."
        )
    if (scene.said.get("distance") or 0) > reach:
        raise Refusal(
            "out_of_range", f"That is {scene.said['distance']} spaces away, and the range is {reach}."
        )
    return None


def stated_area(scene: Scene, unit: Unit, feature: str, first: Unit | None) -> list[Unit]:
    """With no grid, those whom an area catches: `first`, and those that the action lists."""
    listed = scene.named("targets") if unit is scene.actor else None
    if listed is None:
        scene.skip(unit, feature, "the area's `targets`")
    ids = dict.fromkeys(each.id for each in [*([first] if first else []), *(listed or [])])
    present = {each.id: each for each in scene.present()}
    return [present[id] for id in ids if id in present]


def reveal(scene: Scene, unit: Unit, traits: tuple[str, ...] = ()) -> None:
    """Attacking ends Hidden."""
    if not unit.hidden:
        return
    if feature := STAYS_HIDDEN.first(unit.hooks_with(traits), scene, unit):
        words = {"feature": FEATURE_NAMES[feature].name}
        scene.announce(unit, "{actor} stays Hidden, by {feature}.", words, feature=feature)
    else:
        scene.marks.add((unit.id, HIDDEN))
        statuses.clear(scene, unit, HIDDEN)
