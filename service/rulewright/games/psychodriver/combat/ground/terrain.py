"""Changing the map in play."""

from collections.abc import Sequence

from rulewright.games.psychodriver.combat.events import given
from rulewright.games.psychodriver.combat.ground.grid import Body, Map, Space
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.refusal import Refusal

_AS_TOLD = {"open": "open ground", "difficult": "difficult ground", "smoke": "filled with smoke"}


def check_on_map(ground: Map, spaces: Sequence[Space]) -> None:
    for space in spaces:
        if not ground.holds(Body(*space)):
            raise Refusal("not_allowed", f"{list(space)} is off the map.")


def check_terrain(scene: Scene, spaces: Sequence[Space], terrain: str, known_to: Unit | None = None) -> None:
    if not scene.on_grid:
        raise Refusal("not_allowed", "This fight has no map, since nobody has a position.")
    check_on_map(scene.state.map, spaces)
    for unit in in_the_way(scene, spaces, terrain):
        if not (known_to and unit.hidden_from(known_to)):
            raise Refusal("blocked", f"A wall cannot go where {unit} is.")


def in_the_way(scene: Scene, spaces: Sequence[Space], terrain: str) -> list[Unit]:
    walls = set(spaces) if terrain == "wall" else set()
    return [unit for unit in scene.units if not walls.isdisjoint(unit.body.spaces())]


def set_terrain(scene: Scene, spaces: Sequence[Space], terrain: str, feature: str | None = None) -> None:
    scene.state.map = scene.state.map.changed(spaces, terrain)
    where = f"{len(spaces)} spaces are" if len(spaces) != 1 else f"The space {list(spaces[0])} is"
    feature = None if scene.actor and scene.actor.hidden else feature
    facts = given(spaces=list(spaces), condition=terrain, feature=feature)
    scene.tell(
        "terrain",
        "{where} now {condition}.",
        {"where": where, "condition": _AS_TOLD.get(terrain, terrain)},
        **facts,
    )
