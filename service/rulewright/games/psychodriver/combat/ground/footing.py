"""Where a combatant can stand and step."""

from collections.abc import Iterable
from itertools import islice

from rulewright.engine.combat.fight import Fight
from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.ground.grid import Body, Space
from rulewright.games.psychodriver.combat.ground.layout import Gait, square
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import State, Unit
from rulewright.games.psychodriver.content.catalog import lifted_by
from rulewright.refusal import Refusal

# A search for paths stops here, which is past the fastest Doll's Sprint. A stated path may be longer.
LONGEST_SEARCH = 60


def occupied(scene: Fight[State, Unit], mover: Unit | None, known_to: Unit | None = None) -> set[Space]:
    """The spaces of the others who are up, or of those that one knows of. The fallen are in nobody's way."""
    return {space for unit in _standing(scene, mover, known_to) for space in unit.body.spaces()}


def _standing(scene: Fight[State, Unit], mover: Unit | None, known_to: Unit | None) -> list[Unit]:
    return [
        unit
        for unit in scene.units
        if unit.status == "active" and unit is not mover and not (known_to and unit.hidden_from(known_to))
    ]


def _overlapping(others: Iterable[Unit], size: int) -> list[Space]:
    """The positions at which a body of that size would overlap one of them."""
    found: list[Space] = []
    for other in others:
        if size == other.size == 1 and other.position:
            found.append(other.position)
        else:
            x, y, its_size = other.body
            found += square(x - size + 1, y - size + 1, its_size + size - 1)
    return found


def check_free(scene: Fight[State, Unit], unit: Unit, space: Space) -> None:
    """Refuses a place where it could not stand."""
    if not scene.state.map.layout.costs[Gait(unit.size)][space]:
        raise Refusal("blocked", f"{unit} cannot stand at {list(space)}, in a wall or off the map.")
    if unit.active and not occupied(scene, unit).isdisjoint(square(*space, unit.size)):
        raise Refusal("blocked", f"{unit} cannot stand at {list(space)}, where someone else is.")


def nearest_free(scene: Fight[State, Unit], unit: Unit) -> Space | None:
    """Its own space if nobody else stands there, or else the nearest that it could walk to."""
    taken = set(_overlapping(_standing(scene, unit, None), unit.size))
    for budget in (0, 1, 8, LONGEST_SEARCH):
        for space in scene.state.map.layout.explore(Gait(unit.size, slowed=False), unit.body[:2], budget):
            if space not in taken:
                return space
    return None


def make_room(scene: Scene, unit: Unit) -> None:
    """Someone who gets up where another now stands does so in the nearest free space."""
    if (space := nearest_free(scene, unit)) and space != unit.position:
        unit.position = space
        scene.tell("placed", "{target} gets up at {position}.", target=unit.id, position=space)
        left_its_place(scene, unit)


def edge_feature(unit: Unit) -> str | None:
    return lifted_by("map_edge", unit.features)


def gait_of(unit: Unit, bounded: bool = True) -> Gait:
    return Gait(unit.size, not lifted_by("difficult", unit.features), bounded)


class Footing:
    """What each space costs one mover, as far as it knows: a hidden enemy's space seems free."""

    def __init__(self, scene: Scene, unit: Unit, keep_inside: bool = False) -> None:
        self.unit, self.ground = unit, scene.state.map
        others, side = _standing(scene, unit, known_to=unit), unit.side
        self._barred = frozenset(_overlapping([each for each in others if each.side != side], unit.size))
        self._taken = self._barred.union(
            _overlapping([each for each in others if each.side == side], unit.size)
        )
        self._factor = 2 if unit.effect("prone") else 1
        feature = None if keep_inside else edge_feature(unit)
        may_leave = feature and (feature not in unit.used or scene.outside(unit))
        self.gait = gait_of(unit, bounded=not may_leave)
        self._costs = self.ground.layout.costs[self.gait]

    def cost(self, space: Space) -> int | None:
        """None for a space that it cannot enter."""
        return None if space in self._barred else self._factor * self._costs[space] or None

    def can_stop(self, space: Space) -> bool:
        return space not in self._taken

    def explore(self, budget: int, goal: Space | None = None) -> dict[Space, Space]:
        """As `Layout.explore` gives it."""
        x, y, _ = self.unit.body
        far = min(budget, LONGEST_SEARCH) // self._factor
        near = frozenset([at for at in self._barred if abs(at[0] - x) <= far and abs(at[1] - y) <= far])
        return self.ground.layout.explore(self.gait, (x, y), far, near, goal)

    def destinations(self, budget: int) -> list[Space]:
        """Those on the map."""
        taken = self._taken
        free = [space for space in islice(self.explore(budget), 1, None) if space not in taken]
        if self.gait.bounded:
            return free
        return list(filter(self.ground.layout.costs[gait_of(self.unit)].__getitem__, free))

    def on_map(self, space: Space) -> bool:
        return self.ground.holds(Body(*space, self.unit.size))

    def way_off(self, budget: int) -> Space | None:
        """The nearest space past the edge, if it is on the map and may leave."""
        if self.gait.bounded or not self.on_map(self.unit.body[:2]):
            return None
        return next((at for at in self.explore(budget) if self.can_stop(at) and not self.on_map(at)), None)

    def costs(self, path: list[Space], budget: int) -> list[int]:
        """The cost of each step of a path, which is refused if it cannot be walked."""
        costs, here, exits = [], self.unit.body[:2], self.ground.layout.exits[self.gait]
        for space in path:
            cost = self.cost(space) if space in exits[here] else None
            if cost is None and max(abs(space[0] - here[0]), abs(space[1] - here[1])) != 1:
                detail = (
                    f"{list(space)} is not next to {list(here)}. A path lists each space entered, in order."
                )
                raise Refusal("not_allowed", detail)
            if cost is None:
                raise Refusal(
                    "blocked", f"A wall, an enemy or the map's edge bars {list(space)}.", ruling="grid"
                )
            costs.append(cost)
            here = space
        if not self.can_stop(here):
            raise Refusal("blocked", f"A move cannot end at {list(here)}, where someone else is.")
        check_budget(self.unit, sum(costs), budget)
        return costs


def before_bumping(scene: Scene, unit: Unit, path: list[Space]) -> int:
    """How many steps it takes before a hidden enemy stops it. It ends where there is room to."""
    lurking = [each for each in _standing(scene, unit, None) if each.hidden_from(unit)]
    barred = set(_overlapping(lurking, unit.size))
    if barred.isdisjoint(path):
        return len(path)
    steps = next(index for index, space in enumerate(path) if space in barred)
    taken = set(_overlapping(_standing(scene, unit, None), unit.size))
    while steps and path[steps - 1] in taken:
        steps -= 1
    return steps


def check_budget(unit: Unit, cost: int, budget: int) -> None:
    if cost > budget:
        raise Refusal("out_of_range", f"That takes {cost} movement, and {unit} has {budget}.")


def left_its_place(scene: Scene, unit: Unit) -> None:
    statuses.clear_where(scene, unit, lambda effect: effect.until == "move")
