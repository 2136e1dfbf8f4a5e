"""What the walls and the going allow: lines of sight, steps and paths. Each is worked out once."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from rulewright.engine.cache import SizedCache
from rulewright.engine.long_lists import FEWEST_ITEMS
from rulewright.games.psychodriver.combat.ground.segments import FARTHEST, DoorState, Segments, members

XY = tuple[int, int]
K = TypeVar("K")
V = TypeVar("V")

# Straight steps come first, so that of two equal paths the straighter is found.
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
MOST_REMEMBERED = 100_000
MOST_WAYS_FOR_DOORS = 64
MOST_RECENT = 16


class Gait(NamedTuple):
    """All about a mover that decides where it can step."""

    size: int = 1
    slowed: bool = True
    """Whether difficult ground costs it 2."""
    bounded: bool = True
    """Whether the map's edge stops it."""


class Lazy(dict[K, V]):
    """Works each value out when it is first asked for, and starts afresh when full."""

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._work(key)
        return value


def square(x: int, y: int, size: int) -> list[XY]:
    return [(x, y)] if size == 1 else [(x + dx, y + dy) for dy in range(size) for dx in range(size)]


def line(start: XY, end: XY) -> Iterator[tuple[XY, XY]]:
    """Each step from `start` to `end`, as two spaces that differ where the line runs just between them."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    for step in range(1, steps + 1):
        across, down, whole = 2 * dx * step + steps, 2 * dy * step + steps, 2 * steps
        yield (x + across // whole, y + down // whole), (x + (across - 1) // whole, y + (down - 1) // whole)


def inside(x: int, y: int, size: int, width: int | None, height: int | None) -> bool:
    if width is None or height is None:
        return -FARTHEST <= x <= FARTHEST - size and -FARTHEST <= y <= FARTHEST - size
    return 0 <= x <= width - size and 0 <= y <= height - size


class Layout:
    """Maps that differ only in cover and smoke share one. Change nothing that it gives."""

    def __init__(
        self,
        width: int | None,
        height: int | None,
        solid: frozenset[XY],
        rough: frozenset[XY],
        segments: Segments,
    ) -> None:
        self.width, self.height, self.solid, self.rough, self.segments = width, height, solid, rough, segments
        self._shut = segments.shut
        self._first, self._by_doors = self, {self._shut: self}
        self._crossed: Lazy[tuple[XY, XY], int] = Lazy(self._crossing)
        self._searches: SizedCache[dict[XY, XY]] = SizedCache(MOST_REMEMBERED)
        self.clear: Lazy[tuple[XY, XY], bool] = Lazy(self._trace)
        """By two spaces, whether each is in sight of the other."""
        self.costs: Lazy[Gait, Lazy[XY, int]] = Lazy(self._costs_for)
        """By gait and space, what it costs to enter; 0 if there is no room there."""
        self.exits: Lazy[Gait, Lazy[XY, list[XY]]] = Lazy(lambda gait: Lazy(partial(self._exits, gait)))
        """By gait and space, the spaces that are one step on."""
        self.doors_by: Lazy[tuple[int, int, int], list[str]] = Lazy(self._doors_by)
        """By a body's x, y and size, the ids of the doors that it could open or shut."""

    @property
    def weight(self) -> int:
        """About how many entries it holds, with its doors every way that they have stood."""
        held = len(self.solid) + len(self.rough) + 10 * len(self.segments) + self._searches.size // 4
        for each in {self._first, *self._by_doors.values()}:
            held += len(each.clear) + len(each.doors_by) + len(self.segments)
            held += sum(map(len, list(each.costs.values()))) + 3 * sum(map(len, list(each.exits.values())))
        return held + len(self._crossed)

    def swung(self, door: str, to: DoorState) -> "Layout":
        """The same ground with that door open or closed. It shares all that no door changes."""
        if (known := self._by_doors.get(self.segments.shut_after(door, to))) is None:
            known = Layout(self.width, self.height, self.solid, self.rough, self.segments.swung(door, to))
            if len(self._by_doors) >= MOST_WAYS_FOR_DOORS:
                self._by_doors.clear()
            known._first, known._crossed = self._first, self._crossed
            known._by_doors, known._searches = self._by_doors, self._searches
            self._by_doors[known._shut] = known
        return known

    def parted(self, a: XY, b: XY) -> bool:
        """Whether a thin wall or a closed door meets the line between the two centres."""
        return bool(self._shut and self._shut & self._crossed[(a, b) if a < b else (b, a)])

    def fits(self, space: XY, size: int) -> bool:
        """Whether no wall is in a body there, or runs through it."""
        if size == 1:
            return space not in self.solid
        split = self._shut and self.segments.lookup.runs_through(*space, size, self._shut)
        return not split and self.solid.isdisjoint(square(*space, size))

    def bars(self, here: XY, there: XY, size: int = 1) -> bool:
        """Whether a step would slip between two walls, or cross a thin one."""
        if self.solid and self._squeezed(here, there):
            return True
        if size == 1:
            return self.parted(here, there)
        dx, dy = there[0] - here[0], there[1] - here[1]
        return any(self.parted((x, y), (x + dx, y + dy)) for x, y in square(*here, size))

    def explore(
        self, gait: Gait, start: XY, budget: int, barred: frozenset[XY] = frozenset(), goal: XY | None = None
    ) -> dict[XY, XY]:
        """Every space within the budget, cheapest first, with the space before it on its cheapest path.

        It may stop at `goal`. A space costs the same from every side, so the first way in is the cheapest.
        """
        key = self._shut, gait, start, budget, barred
        if known := self._searches.get(key):
            return known
        exits, costs = self.exits[gait], self.costs[gait]
        came_from, before = {start: start}, dict.fromkeys(barred, start) | {start: start}
        now: list[XY] = [start]
        soon: list[XY] = []
        for _ in range(budget):
            later: list[XY] = []
            for here in now:
                for there in exits[here]:
                    if there not in before:
                        before[there] = here
                        (soon if costs[there] == 1 else later).append(there)
            for there in soon:
                came_from[there] = before[there]
            if goal in came_from:
                return came_from
            now, soon = soon, later
        return self._searches.keep(key, came_from, len(came_from))

    def _crossing(self, ends: tuple[XY, XY]) -> int:
        """The doors on the line, whether open or not; or all the segments, if a wall is."""
        (a, b), lookup = ends, self.segments.lookup
        if a == b or not (near := lookup.near(*a, *b)):
            return 0
        if lookup.parts(a, b, near & ~lookup.all_doors):
            return -1
        return sum(1 << each for each in members(near & lookup.all_doors) if lookup.parts(a, b, 1 << each))

    def _doors_by(self, body: tuple[int, int, int]) -> list[str]:
        segments = self.segments
        near = {number for x, y in square(*body) for number in segments.lookup.doors_by(x, y, self._shut)}
        return list(dict.fromkeys(segments[number].id or "" for number in sorted(near)))

    def _costs_for(self, gait: Gait) -> Lazy[XY, int]:
        shared = gait.size == 1 and self._first is not self
        return self._first.costs[gait] if shared else Lazy(partial(self._cost, gait))

    def _cost(self, gait: Gait, space: XY) -> int:
        size, slowed, bounded = gait
        width, height = (self.width, self.height) if bounded else (None, None)
        if not (inside(space[0], space[1], size, width, height) and self.fits(space, size)):
            return 0
        return 2 if slowed and self.rough and not self.rough.isdisjoint(square(*space, size)) else 1

    def _exits(self, gait: Gait, here: XY) -> list[XY]:
        (x, y), costs, size = here, self.costs[gait], gait.size
        near = self.segments.lookup.near(x - 1, y - 1, x + size, y + size) if self.segments else 0
        if not near & (self._shut ^ self._first._shut) and self._first is not self:
            return self._first.exits[gait][here]
        around = [there for dx, dy in STEPS if costs[there := (x + dx, y + dy)]]
        if near & self._shut or (self.solid and len(around) < len(STEPS)):
            return [there for there in around if not self.bars(here, there, size)]
        return around

    def _squeezed(self, a: XY, b: XY) -> bool:
        return a[0] != b[0] and a[1] != b[1] and (a[0], b[1]) in self.solid and (b[0], a[1]) in self.solid

    def _trace(self, ends: tuple[XY, XY]) -> bool:
        start, end = ends
        if self.parted(start, end):
            return False
        solid, was = self.solid, (start, start)
        for pair in line(start, end) if solid else ():
            if solid.issuperset(pair) or (
                self._squeezed(was[0], pair[0]) and self._squeezed(was[1], pair[1])
            ):
                return False
            was = pair
        return True


_RECENT: dict[Hashable, Layout] = {}


def layout_of(
    width: int | None, height: int | None, solid: frozenset[XY], rough: frozenset[XY], segments: Segments
) -> Layout:
    """A table sends the same ground with every step, so the latest few are kept from request to request."""
    # A long list comes again as the same object, which the layout holds. A short one is read anew each time.
    key = width, height, solid, rough, id(segments) if len(segments) >= FEWEST_ITEMS else tuple(segments)
    if len(_RECENT) > MOST_RECENT or sum(each.weight for each in list(_RECENT.values())) > MOST_REMEMBERED:
        _RECENT.clear()
    return _RECENT.get(key) or _RECENT.setdefault(key, Layout(width, height, solid, rough, segments))
