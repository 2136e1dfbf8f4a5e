"""Opening and shutting doors."""

from rulewright.games.psychodriver.combat.ground.grid import Map
from rulewright.games.psychodriver.combat.ground.segments import DoorState
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.refusal import Refusal
from rulewright.spelling import fold, match, near_misses


def door_named(ground: Map, typed: str) -> str:
    doors = ground.segments.lookup.doors
    if (door := match(typed, doors)) is None:
        suggestions = near_misses(typed, {fold(each): each for each in doors})
        raise Refusal("unknown_id", f"No door on this map is called '{typed}'.", suggestions=suggestions)
    return door


def described(ground: Map, door: str) -> str:
    """It goes by its middle, since its id may be a VTT's."""
    leaf = ground.segments.leaf(door)
    x, y = (round((a + b) / 2, 2) for a, b in zip(leaf.from_, leaf.to, strict=True))
    return f"the door at [{x:g}, {y:g}]"


def check_swing(scene: Scene, unit: Unit, door: str, to: DoorState) -> None:
    ground = scene.state.map
    if door not in ground.doors_by(unit.body):
        raise Refusal("out_of_range", f"{unit} is not next to {described(ground, door)}.")
    for other in in_doorway(scene, door) if to == "closed" else ():
        if not other.hidden_from(unit):
            raise Refusal("blocked", f"{other} is in the doorway.")


def swing(scene: Scene, unit: Unit, door: str, to: DoorState) -> None:
    words = {"which": described(scene.state.map, door)}
    if to == "closed" and in_doorway(scene, door):
        scene.tell(
            "interrupted", "{actor} cannot shut {which}: something is in the way.", words, actor=unit.id
        )
        return
    scene.state.map = scene.state.map.swung(door, to)
    words["swings"] = "opens" if to == "open" else "shuts"
    line = "{actor} {swings} {which}."
    if unit.hidden:  # Everyone sees the door move, and only its side learns who moved it.
        scene.tell("interact", line, words, actor=unit.id)
        scene.tell("door", "Someone {swings} {which}.", words, door=door, condition=to)
    else:
        scene.tell("door", line, words, actor=unit.id, door=door, condition=to)


def in_doorway(scene: Scene, door: str) -> list[Unit]:
    """Those whom it would shut on: it runs through the centre of their space, or through a BIG body."""
    lookup = scene.state.map.segments.lookup
    return [unit for unit in scene.present() if lookup.runs_through(*unit.body, lookup.doors[door])]
