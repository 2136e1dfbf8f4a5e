"""The map and its geometry: distance, sight, cover and doors. It knows nothing of who fights."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import ConfigDict, Field

from rulewright.engine.access import Public
from rulewright.games.psychodriver.combat.ground.layout import Gait, Layout, inside, layout_of, line, square
from rulewright.games.psychodriver.combat.ground.segments import (
    FARTHEST,
    NO_SEGMENTS,
    DoorState,
    Segments,
    members,
)
from rulewright.model import AnySpelling, Between, Input, at_most

LONGEST_SIDE = 200
T = TypeVar("T")

Coordinate = Annotated[int, Between(-FARTHEST, FARTHEST)]
Space = tuple[Coordinate, Coordinate]
Spaces = Annotated[tuple[Space, ...], at_most(LONGEST_SIDE**2)]
Side = Annotated[int, Between(1, LONGEST_SIDE)]
Terrain = Annotated[
    Literal["open", "wall", "cover", "difficult", "smoke"],
    AnySpelling(walls="wall", clear="open", difficult_terrain="difficult"),
]

LAYERS = {"wall": "walls", "cover": "cover", "difficult": "difficult", "smoke": "smoke"}


class Body(NamedTuple):
    """A square of spaces, by its lowest x and y."""

    x: int
    y: int
    size: int = 1

    def spaces(self) -> list[Space]:
        return square(self.x, self.y, self.size)

    def nearest(self, other: "Body") -> Space:
        """Its space that is closest to the other."""
        last = self.size - 1
        return min(max(other.x, self.x), self.x + last), min(max(other.y, self.y), self.y + last)

    def lookouts(self, other: "Body") -> list[Space]:
        """The spaces from which it looks at the other: the nearest, and its corners."""
        last = self.size - 1
        corners = [(self.x + dx, self.y + dy) for dx in (0, last) for dy in (0, last)]
        return list(dict.fromkeys([self.nearest(other), *corners]))


def distance(a: Body, b: Body) -> int:
    """Steps between the nearest spaces, with a diagonal as 1."""
    (ax, ay, a_size), (bx, by, b_size) = a, b
    across = ax - bx - b_size + 1 if ax > bx else bx - ax - a_size + 1
    down = ay - by - b_size + 1 if ay > by else by - ay - a_size + 1
    apart = across if across > down else down
    return apart if apart > 0 else 0


def distances(start: Body, units: Iterable[Any]) -> list[int]:
    """`distance` to each of many combatants. Most are of one space, and for those it spares the call."""
    x, y, size = start
    found = []
    for unit in units:
        if size == 1 == unit.size:
            across, down = unit.position
            across, down = abs(across - x), abs(down - y)
            found.append(across if across > down else down)
        else:
            found.append(distance(start, unit.body))
    return found


def near(start: Body, units: list[T], reach: int) -> list[T]:
    """Those of the combatants that are within that many steps."""
    return [unit for unit, gap in zip(units, distances(start, units), strict=True) if gap <= reach]


@lru_cache(maxsize=1024)
def _around(body: Body) -> list[Space]:
    return square(body.x - 1, body.y - 1, body.size + 2)


def ray(start: Space, through: Space, length: int) -> list[Space]:
    """The next `length` spaces in a straight line that heads for `through`, and beyond it if need be."""
    far = (start[0] + (through[0] - start[0]) * length, start[1] + (through[1] - start[1]) * length)
    return [space for _, (space, _) in zip(range(length), line(start, far), strict=False)]


class Map(Input):
    """The ground. A space is `[x, y]`, from `[0, 0]`."""

    model_config = ConfigDict(frozen=True)

    width: Public[Side | None] = None
    """Spaces across. With no width and height, the ground has no edge."""
    height: Public[Side | None] = None
    """Spaces down."""
    walls: Public[Spaces] = ()
    """Spaces that block movement and sight."""
    cover: Public[Spaces] = ()
    """Low obstacles. Each covers whoever is in it, or just behind it."""
    difficult: Public[Spaces] = ()
    """Spaces that cost 2 to enter."""
    smoke: Public[Spaces] = ()
    """Spaces filled with smoke."""
    segments: Public[Segments] = Field(default_factory=lambda: NO_SEGMENTS)
    """Thin walls and doors. Each blocks sight, steps, reach and blasts along a line that meets it."""

    @cached_property
    def solid(self) -> frozenset[Space]:
        return frozenset(self.walls)

    @cached_property
    def low(self) -> frozenset[Space]:
        return frozenset(self.cover)

    @cached_property
    def rough(self) -> frozenset[Space]:
        return frozenset(self.difficult)

    @cached_property
    def clouded(self) -> frozenset[Space]:
        return frozenset(self.smoke)

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.width, self.height, self.solid, self.rough, self.segments)

    def holds(self, body: Body) -> bool:
        """Whether the body is wholly on the map."""
        return inside(body.x, body.y, body.size, self.width, self.height)

    def sees(self, a: Body, b: Body) -> bool:
        if not (self.walls or self.segments):
            return True
        (ax, ay, a_size), (bx, by, b_size), clear = a, b, self.layout.clear
        if a_size == 1 == b_size:
            return clear[(ax, ay), (bx, by)]
        return any(clear[start, end] for start in a.lookouts(b) for end in b.lookouts(a))

    def touch(self, a: Body, b: Body) -> bool:
        """Whether they are adjacent, with no thin wall in between."""
        apart = distance(a, b)
        if apart != 1 or not self.segments:
            return apart <= 1
        if a.size == 1 == b.size:
            return not self.layout.parted(a[:2], b[:2])
        facing = [space for space in a.spaces() if distance(Body(*space), b) == 1]
        return any(
            distance(Body(*space), Body(*other)) == 1 and not self.layout.parted(space, other)
            for space in facing
            for other in b.spaces()
        )

    def doors_by(self, body: Body) -> list[str]:
        """The ids of the doors that it could open or shut."""
        return self.layout.doors_by[body] if self.segments.lookup.all_doors else []

    def swung(self, door: str, to: DoorState) -> "Map":
        """This map with that door open or closed."""
        layout = self.layout.swung(door, to)
        changed = self.model_copy(update={"segments": layout.segments})
        vars(changed)["layout"] = layout
        return changed

    def in_view(self, viewer: Body, reach: int) -> list[Space]:
        """The spaces within reach that it sees, other than walls."""
        around = square(viewer.x - reach, viewer.y - reach, 2 * reach + viewer.size)
        has_room, clear = self.layout.costs[Gait()], self.layout.clear
        if viewer.size == 1 and (self.walls or self.segments):
            eye = viewer[:2]
            return [space for space in around if has_room[space] and clear[eye, space]]
        return [space for space in around if has_room[space] and self.sees(viewer, Body(*space))]

    def covers(self, target: Body, attacker: Body) -> bool:
        """Whether the target stands in cover, or the last space that a shot crosses is cover."""
        if not self.cover or self.low.isdisjoint(_around(target)):
            return False
        start = target.nearest(attacker)
        end = attacker.nearest(Body(*start))
        beside = next(line(start, end), ()) if distance(target, attacker) > 1 else ()
        return start in self.low or any(s in self.low and not self.layout.parted(start, s) for s in beside)

    def changed(self, spaces: Iterable[Space], terrain: str) -> "Map":
        """This map with the spaces turned into that terrain. Smoke lies over whatever is there."""
        turned = dict.fromkeys(spaces)
        layers: dict[str, tuple[Space, ...]] = {}
        for kind, name in LAYERS.items():
            layers[name] = getattr(self, name)
            if kind == terrain or terrain == "open" or "smoke" not in (kind, terrain):
                kept = [space for space in layers[name] if space not in turned]
                layers[name] = (*kept, *turned) if kind == terrain else tuple(kept)
        return self._with(layers)

    def minus(self, other: "Map") -> "Map":
        """This map without the other's terrain. Its segments stay."""
        gone = {name: set(getattr(other, name)) for name in LAYERS.values()}
        return self._with({n: tuple(s for s in getattr(self, n) if s not in gone[n]) for n in gone})

    def beyond(self, other: "Map") -> "Map":
        """The terrain that the other lacks, and the doors that stand otherwise there."""
        swung = Segments(
            self.segments[number] for number in members(self.segments.shut ^ other.segments.shut)
        )
        rest = self.minus(other)
        return Map.model_construct(
            None, **{name: getattr(rest, name) for name in Map.model_fields} | {"segments": swung}
        )

    def _with(self, layers: dict[str, tuple[Space, ...]]) -> "Map":
        # Only ground with no edge can outgrow the bound, and there the oldest spaces go.
        kept = {name: spaces[-(LONGEST_SIDE**2) :] for name, spaces in layers.items()}
        changed = Map.model_construct(
            None, width=self.width, height=self.height, segments=self.segments, **kept
        )
        if (changed.walls, changed.difficult) == (self.walls, self.difficult):
            vars(changed)["layout"] = self.layout
        return changed


def path_to(goal: Space, came_from: dict[Space, Space]) -> list[Space]:
    path = []
    while came_from[goal] != goal:
        path.append(goal)
        goal = came_from[goal]
    return path[::-1]
