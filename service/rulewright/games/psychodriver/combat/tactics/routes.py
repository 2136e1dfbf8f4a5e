"""Ways across the ground to where something can be reached. What a step costs is the ground's own rule."""

from collections.abc import Container
from heapq import heappop, heappush
from typing import NamedTuple

from rulewright.engine.cache import SizedCache
from rulewright.engine.combat.fight import Fight
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.ground.footing import Footing
from rulewright.games.psychodriver.combat.ground.grid import Body, Map, Space
from rulewright.games.psychodriver.combat.ground.layout import Gait
from rulewright.games.psychodriver.combat.ground.segments import Segments
from rulewright.games.psychodriver.combat.state import State, Unit

LONGEST_SEARCH = 20_000
"""In spaces. A search that goes past it heads for the nearest that it has found."""
MOST_REMEMBERED = 200_000
MOST_LAYOUTS = 16
_NO_LIMIT = 1_000_000


class Route(NamedTuple):
    spaces: list[Space]
    spent: list[int]
    """The movement that it takes to get to each."""


class Routes:
    """For all movers of one gait, on ground whose walls and doors stay as they are."""

    def __init__(self, ground: Map, gait: Gait) -> None:
        self._ground, self._gait = ground, gait
        self.exits, self.costs = ground.layout.exits[gait], ground.layout.costs[gait]
        self._routes: SizedCache[Route | Container[Space]] = SizedCache(MOST_REMEMBERED)
        self._opened: Routes | None = None

    @classmethod
    def of(cls, fight: Fight[State, Unit], gait: Gait) -> "Routes":
        known: SizedCache[Routes] = fight.memo.get(cls) or fight.memo.setdefault(
            cls, SizedCache(MOST_LAYOUTS)
        )
        key = fight.state.map.layout, gait
        return known.get(key) or known.keep(key, cls(fight.state.map, gait), 1)

    def with_doors_open(self) -> "Routes":
        if self._opened is None:
            fields = {name: getattr(self._ground, name) for name in Map.model_fields}
            fields["segments"] = Segments(each for each in self._ground.segments if not each.door)
            self._opened = Routes(Map.model_construct(None, **fields), self._gait)
        return self._opened

    def to(self, start: Space, goal: Body, reach: int) -> Route | None:
        """The cheapest to a space from which the goal is in reach and in sight, with nobody in the way."""
        route = self._routes.get((start, goal, reach))
        if isinstance(route, Route):
            return route
        if start in (self._routes.get((goal, reach)) or ()):
            return None
        route = self.search(start, goal, reach)
        if route:
            self._routes.keep((start, goal, reach), route, 3 + len(route.spaces))
        return route

    def search(
        self, start: Space, goal: Body, reach: int, budget: int = _NO_LIMIT, footing: Footing | None = None
    ) -> Route | None:
        """A*. With `footing`, it minds those who stand in the way."""
        size, sees, exits, costs = self._gait.size, self._ground.sees, self.exits, self.costs
        middle_x, middle_y, goal_size = goal
        left, right = middle_x - size + 1 - reach, middle_x + goal_size - 1 + reach
        top, bottom = middle_y - size + 1 - reach, middle_y + goal_size - 1 + reach
        spent, came_from, frontier = {start: 0}, {start: start}, [(0, 0, start)]
        while frontier:
            x, y = here = heappop(frontier)[2]
            in_reach = left <= x <= right and top <= y <= bottom
            if in_reach and sees(Body(x, y, size), goal) and (not footing or footing.can_stop(here)):
                break
            if len(spent) > LONGEST_SEARCH:
                here = min(spent, key=lambda space: grid.distance(Body(space[0], space[1], size), goal))
                break
            so_far = spent[here]
            for there in exits[here]:
                cost = so_far + costs[there]
                if cost < spent.get(there, _NO_LIMIT) and (not footing or footing.cost(there)):
                    x, y = there
                    across = left - x if x < left else x - right if x > right else 0
                    down = top - y if y < top else y - bottom if y > bottom else 0
                    least = cost + (across if across > down else down)
                    if least <= budget:
                        spent[there], came_from[there] = cost, here
                        across, down = x - middle_x, y - middle_y
                        heappush(frontier, (least, across * across + down * down, there))
        else:
            if not footing:  # None of the spaces that it has tried leads there either.
                self._routes.keep((goal, reach), spent, len(spent))
            return None
        spaces = grid.path_to(here, came_from)
        return Route(spaces, [spent[space] for space in spaces])
