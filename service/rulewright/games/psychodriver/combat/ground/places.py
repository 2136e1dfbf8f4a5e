"""Who stands where during one action, by the grid or by the caller's word."""

from collections.abc import Container, Iterable, Mapping
from types import MappingProxyType
from typing import Any

from rulewright.engine.combat.actions import BaseAction
from rulewright.engine.combat.fight import Fight
from rulewright.games.psychodriver.combat.actions.model import Relation
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.ground.layout import inside
from rulewright.games.psychodriver.combat.state import State, Unit
from rulewright.games.psychodriver.content.catalog import FEATURE_NAMES, GIVEN_BY
from rulewright.refusal import Refusal

LUNGED = "lunged"
"""Marks an actor that has closed with its target where there is no grid, whatever distance was stated."""
GRID_FACTS = ("at", "to", "path", "door")
STATED_FACTS = ("distance", "adjacent", "in_sight", "in_range", "leaves", "fringe", "collides")
LEAVE_THE_MAP = frozenset(entry.id for entry in FEATURE_NAMES if entry.lifts == "map_edge")


class Places(Fight[State, Unit]):
    """Where there is no grid, a question about places answers None if the action did not state the fact."""

    # A scene is made for each plan, so what most actions leave as it is stays on the class.
    said: Mapping[str, Any] = MappingProxyType({})
    """The action's fields, for rules that serve many kinds of action."""
    actor: Unit | None = None
    aimed_at: Unit | None = None
    _adjacent: Mapping[str, set[str]] = said
    _in_sight: Mapping[str, set[str]] = said
    _leaves: Container[str] = ()
    _in_range: Container[str] = ()

    def __init__(self, fight: Fight[State, Unit], action: BaseAction | None = None) -> None:
        self.rules, self.state, self.dice, self.decider = fight.rules, fight.state, fight.dice, fight.decider
        self.quiet, self.units, self.by_id = fight.quiet, fight.units, fight.by_id
        self.log, self.memo, self.set_off = fight.log, fight.memo, 0
        self.action = action
        self.on_grid = self.units[0].position is not None
        self.marks = set()
        if action is None:
            return
        said = self.said = action.__dict__
        if id := said.get("actor"):
            self.actor = self.by_id.get(id) or self.unit(id)
        if id := said.get("target"):
            self.aimed_at = self.by_id.get(id) or self.unit(id)
        for fact in STATED_FACTS if self.on_grid else GRID_FACTS:
            if said.get(fact) is not None:
                why = "the grid measures for itself" if self.on_grid else "nobody has a position"
                raise Refusal("not_allowed", f"`{fact}` has no use in this fight, where {why}.")
        if not self.on_grid:
            self._adjacent = self.relation(said.get("adjacent"), self.actor)
            self._in_sight = self.relation(said.get("in_sight"), self.actor)
            self._leaves = {unit.id for unit in self.named("leaves") or ()}
            self._in_range = {unit.id for unit in self.named("in_range") or ()}

    def named(self, fact: str) -> list[Unit] | None:
        """Those whom the action lists under that name, once each."""
        ids = self.said.get(fact)
        return None if ids is None else list({unit.id: unit for unit in map(self.unit, ids)}.values())

    def relation(self, stated: Relation | None, about: Unit | None) -> dict[str, set[str]]:
        if stated is None or about is None:
            return {}
        lists = stated if isinstance(stated, dict) else {about.id: stated}
        return {self.unit(id).id: {self.unit(other).id for other in ids} for id, ids in lists.items()}

    def in_order(self) -> list[Unit]:
        """Everyone in turn order. Rules go by this, so that the order of `combatants` decides nothing."""
        return list(map(self.by_id.__getitem__, self.state.order))

    def by_turn(self, units: list[Unit]) -> list[Unit]:
        """These few in turn order."""
        return sorted(units, key=lambda unit: self.state.order.index(unit.id)) if len(units) > 1 else units

    def within_bounds(self, units: list[Unit]) -> list[Unit]:
        """Those of them who are not `outside`, which on a grid takes a feature."""
        able = having(self, LEAVE_THE_MAP) if self.on_grid else units
        gone = [id(each) for each in able if self.outside(each)]
        return [each for each in units if id(each) not in gone] if gone else units

    def outside(self, unit: Unit) -> bool:
        """Whether it is off the map, where nothing touches it."""
        position, ground = unit.position, self.state.map
        if position is None:
            return bool(unit.effects) and unit.effect(GIVEN_BY["leaving"]) is not None
        width = ground.width
        return width is not None and not inside(position[0], position[1], unit.size, width, ground.height)

    def allies(self, unit: Unit) -> list[Unit]:
        side = unit.side
        up = [each for each in self.in_order() if each.side == side and each.status == "active"]
        return self.within_bounds([each for each in up if each is not unit])

    def hostiles(self, unit: Unit) -> list[Unit]:
        side = unit.side
        return self.within_bounds(
            [each for each in self.in_order() if each.side != side and each.status == "active"]
        )

    def present(self) -> list[Unit]:
        """All whom an area could catch."""
        return self.within_bounds([unit for unit in self.in_order() if unit.status != "dead"])

    def is_main_pair(self, a: Unit, b: Unit) -> bool:
        return (a is self.actor and b is self.aimed_at) or (b is self.actor and a is self.aimed_at)

    def distance(self, a: Unit, b: Unit) -> int | None:
        if self.on_grid:
            return grid.distance(a.body, b.body)
        if self.is_main_pair(a, b) and ((a.id, LUNGED) in self.marks or (b.id, LUNGED) in self.marks):
            return 1
        if self.is_main_pair(a, b) and self.said.get("distance") is not None:
            return int(self.said["distance"])
        leaving = (a is self.actor and b.id in self._leaves) or (b is self.actor and a.id in self._leaves)
        return 1 if a is b or leaving or _related(self._adjacent, a, b) else None

    def within(self, a: Unit, b: Unit, reach: int) -> bool | None:
        if (distance := self.distance(a, b)) is not None:
            return distance <= reach and not (reach == 1 and self.walled_off(a, b))
        return _related(self._adjacent, a, b) if reach <= 1 else None

    def walled_off(self, a: Unit, b: Unit) -> bool:
        """Whether they are side by side, but for a thin wall."""
        ground = self.state.map
        return (
            bool(ground.segments)
            and self.on_grid
            and self.distance(a, b) == 1
            and not ground.touch(a.body, b.body)
        )

    def surely_reaches(self, a: Unit, b: Unit, reach: int) -> bool:
        """Whether a free attack is known to reach."""
        within = self.within(a, b, reach)
        return a is self.actor and b.id in self._in_range if within is None else within

    def adjacent(self, a: Unit, b: Unit) -> bool | None:
        return self.within(a, b, 1)

    def around(self, unit: Unit, among: Iterable[Unit]) -> list[Unit] | None:
        """Those of `among` who are next to it; None if that is not known of some, and nobody is."""
        if self.on_grid:
            among = grid.near(unit.body, list(among), 1)
        facts = [(other, self.adjacent(unit, other)) for other in among if other is not unit]
        found = [other for other, adjacent in facts if adjacent]
        # Asking for a fact about a hidden enemy alone would tell the actor that there is one.
        unknown = (
            adjacent is None and not other.hidden_from(self.actor or unit) for other, adjacent in facts
        )
        return None if not found and any(unknown) else found

    def sees(self, a: Unit, b: Unit) -> bool | None:
        if self.on_grid:
            return self.state.map.sees(a.body, b.body)
        return a is b or _related(self._in_sight, a, b)

    def has_cover(self, target: Unit, attacker: Unit) -> bool:
        if attacker is self.actor and target is self.aimed_at and self.said.get("cover") is not None:
            return bool(self.said["cover"])
        return self.state.map.covers(target.body, attacker.body) if self.on_grid else False

    def caught(self, centre: grid.Space, radius: int) -> list[Unit]:
        """Those in a blast on the grid whom no wall shelters, from the centre outward and then by id."""
        middle, ground = grid.Body(*centre), self.state.map
        near = grid.near(middle, self.present(), radius)
        near.sort(key=lambda unit: (grid.distance(middle, unit.body), unit.id))
        return [unit for unit in near if ground.sees(middle, unit.body)]


def having(fight: Fight[State, Unit], features: frozenset[str]) -> list[Unit]:
    """Those with any of these features, as `combatants` lists them. Nobody gains or loses one in a fight."""
    key = features, len(fight.units)
    if (ids := fight.memo.get(key)) is None:
        ids = fight.memo[key] = [each.id for each in fight.units if not features.isdisjoint(each.features)]
    return [fight.by_id[id] for id in ids] if ids else []


def _related(relation: Mapping[str, set[str]], a: Unit, b: Unit) -> bool | None:
    if a.id not in relation and b.id not in relation:
        return None
    return b.id in relation.get(a.id, ()) or a.id in relation.get(b.id, ())
