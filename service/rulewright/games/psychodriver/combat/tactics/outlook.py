"""One combatant's view of the fight as it chooses an action, from what its side knows."""

from rulewright.engine.combat.fight import Fight
from rulewright.games.psychodriver.combat.actions.economy import can_strain
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.ground.grid import Body
from rulewright.games.psychodriver.combat.ground.places import LEAVE_THE_MAP, having
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import State, Unit
from rulewright.games.psychodriver.combat.tactics.advice import is_thrifty
from rulewright.games.psychodriver.combat.tactics.kit import Kit


def payment(unit: Unit, cost: int, after: int = 0) -> bool | None:
    """Whether it must strain to pay, once `after` more points are spent; None if it cannot pay.

    It never spends its last point of strain, which would hurt.
    """
    if cost + after <= unit.action_points:
        return False
    return True if can_strain(unit, cost + 1) and not is_thrifty(unit) else None


class Outlook:
    __slots__ = ("_gaps", "_side", "body", "fight", "ground", "kit", "targets", "unit")

    def __init__(self, fight: Fight[State, Unit], unit: Unit, targets: list[Unit]) -> None:
        if having(fight, LEAVE_THE_MAP):
            targets = Scene(fight).within_bounds(targets)
        self.fight, self.unit, self.targets, self.ground = fight, unit, targets, fight.state.map
        self.kit = Kit.of(fight, unit)
        self.body = None if unit.position is None else unit.body
        self._gaps: list[int] = []
        self._side: list[Unit] | None = None

    def gap(self, other: Unit) -> int:
        """With no grid, everyone is next to everyone."""
        return grid.distance(self.body, other.body) if self.body else 1

    def reaches(self, other: Unit, reach: int) -> bool:
        if self.body is None:
            return True
        body = other.body
        return grid.distance(self.body, body) <= reach and self.ground.sees(self.body, body)

    def in_reach(self, among: list[Unit], reach: int, most: int) -> list[Unit]:
        """The first few of them that it `reaches`."""
        body, found = self.body, []
        if body is None:
            return among[:most]
        if among is not self.targets:
            gaps = grid.distances(body, among)
        elif not (gaps := self._gaps):
            gaps = self._gaps = grid.distances(body, among)
        for place, gap in enumerate(gaps):
            if gap <= reach and self.ground.sees(body, (other := among[place]).body):
                found.append(other)
                if len(found) == most:
                    break
        return found

    def side(self) -> list[Unit]:
        """Itself and its allies, the Dreaming too."""
        if self._side is None:
            side = self.unit.side
            self._side = [each for each in self.fight.units if each.side == side and each.status != "dead"]
        return self._side

    def caught(self, target: Unit, radius: int, among: list[Unit]) -> list[Unit]:
        """Whom an area aimed at the target would catch. With no grid, nobody else is known to be there."""
        if self.body is None:
            return [each for each in among if each is target]
        middle = target.body
        middle = middle if middle.size == 1 else Body(*middle.nearest(self.body))
        return [each for each in grid.near(middle, among, radius) if self.ground.sees(middle, each.body)]
