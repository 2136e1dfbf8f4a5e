"""Where to go: into range, to the fallen, behind cover, or out of a brawler's reach."""

from collections.abc import Iterator

from rulewright.engine.copying import variant
from rulewright.games.psychodriver.combat.actions.model import Interact, Move
from rulewright.games.psychodriver.combat.actions.movement import speed_of
from rulewright.games.psychodriver.combat.attack import hands
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.ground.footing import Footing
from rulewright.games.psychodriver.combat.ground.grid import Body
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.combat.tactics.attacking import aim, price
from rulewright.games.psychodriver.combat.tactics.kit import BOMBS, Way
from rulewright.games.psychodriver.combat.tactics.outlook import Outlook, payment
from rulewright.games.psychodriver.combat.tactics.routes import Route, Routes
from rulewright.games.psychodriver.combat.tactics.using import ENGAGED_WITHIN, shoots

MOST_GOALS = 3
RUN, SPRINT = 1, 2
"""What each costs, and how many times its speed it gives."""
MOST_COVER_WEIGHED = 4
_MOVE = Move(actor="anyone", path=[], sprint=False)
_BLASTS = {status.id: entry.radius or 0 for entry in BOMBS for status in entry.statuses}


class Mover:
    """A combatant on the grid that has yet to run this turn, or has movement left."""

    def __init__(self, now: Outlook) -> None:
        self._now, self._unit = now, now.unit
        self._running = "run" in now.unit.used
        self._speed = now.unit.movement if self._running else speed_of(now.unit)
        self._found: Footing | None = None

    @property
    def _routes(self) -> Routes:
        return Routes.of(self._now.fight, self._now.kit.gait)

    @property
    def _footing(self) -> Footing:
        self._found = self._found or Footing(Scene(self._now.fight), self._unit, keep_inside=True)
        return self._found

    @property
    def fastest(self) -> int:
        return RUN if self._running else min(self._unit.action_points, SPRINT)

    def within(self, goal: Body, reach: int, pace: int) -> Move | None:
        """A move at no more than that pace, after which the goal is in reach."""
        budget, body = self._speed * pace, self._unit.body
        if grid.distance(body, goal) - reach > budget:
            return None
        route = self._routes.to(body[:2], goal, reach)
        if not (route and route.spaces) or route.spent[-1] > budget:
            return None
        footing = self._footing
        if not (footing.can_stop(route.spaces[-1]) and all(map(footing.cost, route.spaces))):
            route = self._routes.search(body[:2], goal, reach, budget, footing)
        return self._along(route, len(route.spaces)) if route and route.spaces else None

    def toward(self, goal: Body, reach: int) -> Move | None:
        """All the way if it can, and else as far as it can go and stop."""
        return self.within(goal, reach, self.fastest) or self._follow(
            self._routes.to(self._unit.body[:2], goal, reach)
        )

    def _follow(self, route: Route | None) -> Move | None:
        if route is None:
            return None
        steps, budget, footing = 0, self._speed * self.fastest, self._footing
        for place, space in enumerate(route.spaces):
            if route.spent[place] > budget or not footing.cost(space):
                break
            if footing.can_stop(space):
                steps = place + 1
        return self._along(route, steps) if steps else None

    def _along(self, route: Route, steps: int) -> Move:
        sprint = route.spent[steps - 1] > self._speed
        return variant(_MOVE, actor=self._unit.id, path=route.spaces[:steps], sprint=sprint or None)

    def to_attack(self, ways: list[Way]) -> Move | None:
        """What brings its best weapon to bear this turn, unless that needs no move."""
        now, unit = self._now, self._unit
        # One that was told whom to go for goes for that one, if it can get there.
        insists = bool(unit.tactics and unit.tactics.target)
        for way in ways:
            reach = way.reach + way.lunge
            if way.radius and way.mode:
                continue
            if near := now.in_reach(now.targets[:1] if insists else now.targets, reach, 1):
                blast = way.weapon.blast_radius or 0
                too_near = now.gap(near[0]) <= blast and aim(now, way)[0] is None
                return self._back_from(near[0], min(blast + 2, way.reach)) if too_near else None
            cost = price(now, way) + (not hands.is_loaded(unit, way.weapon))
            paces = [pace for pace in (RUN, SPRINT) if pace <= unit.action_points]
            for pace in (each for each in paces if payment(now.unit, cost, after=each) is not None):
                for target in self._goals(insists):
                    if move := self.within(target.body, way.reach, pace):
                        return move
        return None

    def _goals(self, insists: bool) -> list[Unit]:
        targets = self._now.targets
        if insists or len(targets) <= MOST_GOALS:
            return targets[: 1 if insists else None]
        return [targets[0], *sorted(targets[1:], key=self._now.gap)[: MOST_GOALS - 1]]

    def advances(self, reach: int) -> Iterator[Move | Interact]:
        """With nobody in reach: toward the nearest enemy, or the one that it was told to go for."""
        now, unit = self._now, self._unit
        insists = bool(unit.tactics and unit.tactics.target)
        segments = now.ground.segments
        has_doors = segments and segments.shut & segments.lookup.all_doors
        for target in (now.targets if insists else sorted(now.targets, key=now.gap))[:MOST_GOALS]:
            if step := (has_doors and self._by_a_door(target.body, reach)) or self.toward(target.body, reach):
                yield step

    def _by_a_door(self, goal: Body, reach: int) -> Move | Interact | None:
        """To the first closed door on the way, or its opening, unless going round is as quick."""
        unit, ground, start = self._unit, self._now.ground, self._unit.body[:2]
        through, around = (
            self._routes.with_doors_open().to(start, goal, 1),
            self._routes.to(start, goal, reach),
        )
        if through is None or (around and sum(around.spent[-1:]) <= sum(through.spent[-1:]) + unit.speed):
            return None
        way = [start, *through.spaces]
        steps = next(
            (n for n, here in enumerate(way[:-1]) if way[n + 1] not in self._routes.exits[here]), len(way) - 1
        )
        # It opens the door from wherever it can reach it, since the doorway itself may be taken.
        doors = [
            door for door in ground.doors_by(Body(*way[steps], unit.size)) if ground.segments.is_closed(door)
        ]
        if door := next((door for door in ground.doors_by(unit.body) if door in doors), None):
            return Interact(actor=unit.id, door=door)
        return self._follow(Route(through.spaces[:steps], through.spent))

    def to_safety(self, way: Way) -> Move | None:
        """With its shots fired: to cover from a gun, or back from a brawler, and still in range."""
        now, body = self._now, self._unit.body
        nearest = min(now.targets, key=now.gap)
        if now.gap(nearest) <= 1 or not now.reaches(nearest, ENGAGED_WITHIN):
            return None  # Leaving an enemy's side would draw its Retaliation.
        if not shoots(nearest):
            return self._back_from(nearest, way.reach) if now.gap(nearest) < way.reach - 1 else None
        ground = now.ground
        if not ground.cover or ground.covers(body, nearest.body):
            return None
        x, y, _ = body
        far = self._speed
        near = [(a, b) for a, b in ground.cover if x - far <= a <= x + far and y - far <= b <= y + far]
        near.sort(key=lambda space: max(abs(space[0] - x), abs(space[1] - y)))
        for space in near[:MOST_COVER_WEIGHED]:
            there = Body(*space, body.size)
            serves = 1 < grid.distance(there, nearest.body) <= way.reach and ground.sees(there, nearest.body)
            if serves and self._footing.can_stop(space) and (move := self.within(Body(*space), 0, RUN)):
                return move
        return None

    def from_bombs(self) -> Move | None:
        """Out of the blast of one that is counting down, unless that would draw Retaliation."""
        now = self._now
        for other in now.fight.units:
            for effect in other.effects:
                radius = _BLASTS.get(effect.id, -1)
                seen = not other.hidden_from(self._unit)
                if radius >= 0 and seen and other is not self._unit and now.reaches(other, radius):
                    engaged = now.in_reach(now.targets, 1, 1)
                    return None if engaged else self._back_from(other, radius + 1, in_sight=False)
        return None

    def _back_from(self, enemy: Unit, reach: int, in_sight: bool = True) -> Move | None:
        """Step by step, for as long as each opens the range."""
        routes, sees, size = self._routes, self._now.ground.sees, self._unit.size
        here, gap, left, path = self._unit.body[:2], self._now.gap(enemy), self._speed, []
        while gap < reach:
            for there in routes.exits[here]:
                body, cost = Body(*there, size), routes.costs[there]
                opens = cost <= left and grid.distance(body, enemy.body) > gap
                if opens and self._footing.can_stop(there) and (not in_sight or sees(body, enemy.body)):
                    break
            else:
                break
            here, gap, left = there, gap + 1, left - cost
            path.append(here)
        return variant(_MOVE, actor=self._unit.id, path=path) if path else None
