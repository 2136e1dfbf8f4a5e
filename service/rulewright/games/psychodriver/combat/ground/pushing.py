"""Being forced to move."""

from rulewright.games.psychodriver.combat.events import plural
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.ground.footing import left_its_place, occupied
from rulewright.games.psychodriver.combat.ground.grid import Space
from rulewright.games.psychodriver.combat.ground.layout import Gait, square
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit


def away(unit: Unit, pusher: Unit, length: int) -> list[Space]:
    """The spaces straight back from the pusher."""
    (x, y, size), other = unit.body, pusher.body
    dx, dy = 2 * (x - other.x) + size - other.size, 2 * (y - other.y) + size - other.size
    return grid.ray((x, y), (x + (dx if dx or dy else 1), y + dy), length)


def open_stretch(scene: Scene, unit: Unit, path: list[Space], known_to: Unit | None = None) -> list[Space]:
    """As much of a forced move as no wall, edge or other character stops."""
    taken, here = occupied(scene, unit, known_to), unit.body[:2]
    exits = scene.state.map.layout.exits[Gait(unit.size)]
    for index, space in enumerate(path):
        if space not in exits[here] or not taken.isdisjoint(square(*space, unit.size)):
            return path[:index]
        here = space
    return path


def push(
    scene: Scene, unit: Unit, pusher: Unit, feature: str, length: int, path: list[Space] | None = None
) -> bool:
    """Forces it along the path, or else straight back, and says whether something stopped it on the grid."""
    if not scene.on_grid:
        scene.tell(
            "pushed",
            "{target} is pushed up to {amount} space{s}.",
            {"s": plural(length)},
            actor=pusher.id,
            target=unit.id,
            feature=feature,
            amount=length,
        )
        left_its_place(scene, unit)
        return False
    path = away(unit, pusher, length) if path is None else path
    made = open_stretch(scene, unit, path)
    if made:
        unit.position = made[-1]
    line = "{target} is pushed[ to {position}]." if made else "{target} is pushed against something."
    scene.tell(
        "pushed", line, actor=pusher.id, target=unit.id, feature=feature, amount=len(made), path=made,
        position=unit.body[:2],
    )  # fmt: skip
    if made:
        left_its_place(scene, unit)
    return len(made) < len(path)
