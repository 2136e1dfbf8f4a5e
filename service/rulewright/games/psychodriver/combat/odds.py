"""An attack's exact odds, from the rules that play it.

The attack runs one task at a time down every way that the task's dice can fall. Paths that then agree on all
that can still matter to the subject are merged, so an area costs the sum of its strikes, not their product.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Mapping
from functools import cache

from pydantic_core import to_json

from rulewright.dice.branching import NEGLIGIBLE, Explorer
from rulewright.dice.quantities import Dice
from rulewright.engine.combat.odds import AttackResult, result_for
from rulewright.engine.copying import clone, variant
from rulewright.games.psychodriver.combat.attack.fire import fire, resolve
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.spelling import fold

_HEALTH = ("hp", "overkill", "critical")


class Weighing:
    def __init__(self, start: Scene, subject: str, assume: Mapping[str, str]) -> None:
        self._start, state = start, start.state
        start.dead_before = [unit.id for unit in start.units if unit.status == "dead"]
        self._subject, self._assume = subject, assume
        target, actor = self._start.unit(subject), self._start.actor
        assert actor
        assumed = {fold(name) for name in assume}
        protectors = {effect.source for effect in target.effects}
        self._watched = {subject, actor.id}
        self._onlookers: set[str] = set()
        """Those who may react, and cannot be hurt by it, so that their HP does not matter."""
        for unit in state.combatants:
            names = {*assumed, *map(fold, unit.answers)}
            own = {fold(id) for id in unit.features} & names if names else names
            if unit.id in protectors or not own <= _harmless():
                self._watched.add(unit.id)
            elif own or unit.answers or (names and unit.offer_style):
                self._onlookers.add(unit.id)
        # Whether a strike at another could lead to the subject: by a free attack, or by its stepping in.
        guards = any(effect.source == subject for unit in state.combatants for effect in unit.effects)
        answered = {*assumed, *map(fold, (*actor.answers, *target.answers))}
        self._open_ended = guards or target.side == actor.side or not answered <= _harmless()
        self._explorer = Explorer()
        self._spares: dict[str, tuple[Unit, Unit]] = {}
        """By id, a unit and a copy of it that no run has changed yet."""

    def results(self, begin: Callable[[Scene], object]) -> dict[AttackResult, float]:
        results: defaultdict[AttackResult, float] = defaultdict(float)
        paths, advance = [(self._start, 1.0)], begin
        while paths:
            scenes: dict[Hashable, Scene] = {}
            chances: defaultdict[Hashable, float] = defaultdict(float)
            for scene, chance in paths:
                for key, share in self._branch(scene, advance, scenes).items():
                    chances[key] += chance * share
            paths, advance = [], Scene.run_one
            for key, chance in chances.items():
                if isinstance(key, AttackResult):
                    results[key] += chance
                elif chance > NEGLIGIBLE:
                    paths.append((scenes[key], chance))
        return results

    def _branch(
        self, scene: Scene, advance: Callable[[Scene], object], scenes: dict[Hashable, Scene]
    ) -> dict[Hashable, float]:
        state, originals, subject = scene.state, scene.units, self._subject

        def run(dice: Dice) -> Hashable:
            units = [self._copy(unit) for unit in originals]
            fork = Scene(
                scene.rules.rehearsal(variant(state, combatants=units), dice, self._assume), scene.action
            )
            fork.log, fork.marks, fork.dead_before = scene.log.copy(), scene.marks.copy(), scene.dead_before
            fork.queue, fork.last = scene.queue.copy(), scene.last.copy()
            advance(fork)
            # Only a strike rolls, so the offers and shots between two of them need no stage of their own.
            while fork.queue and fork.queue[0].run is not resolve:
                fork.run_one()
            if not self._matters(fork):
                fork.queue, fork.last = [task for task in fork.last if task.strike.target == subject], []
            fork.log = [event for event in fork.log if event.facts.get("target") == subject]
            key: Hashable = result_for(subject, fork)
            self._keep_spares(originals, units)
            if fork.queue:
                fork.by_id = {unit.id: unit for unit in units}
                key = key, *self._standing(fork)
            scenes.setdefault(key, fork)
            return key

        return self._explorer.outcomes(run, work_per_run=15 + len(originals) // 2)

    def _copy(self, unit: Unit) -> Unit:
        original, spare = self._spares.pop(unit.id, (None, None))
        return spare if spare and original is unit else clone(unit)

    def _keep_spares(self, originals: list[Unit], copies: list[Unit]) -> None:
        """A run changes few units, and comparing the rest is far cheaper than copying them again."""
        for index, (original, copy) in enumerate(zip(originals, copies, strict=True)):
            if original.__dict__ == copy.__dict__:
                self._spares[original.id] = original, copy
                copies[index] = original

    def _matters(self, scene: Scene) -> bool:
        for run, strike in scene.queue:
            if self._open_ended or run is fire or self._subject in (strike.target, *strike.shared_with):
                return True
        return False

    def _changes(self, unit: Unit, but: Container[str] = ()) -> bytes:
        """Every field of its that the attack has changed so far."""
        original = self._start.by_id[unit.id]
        if unit is original:
            return b"{}"
        was = original.__dict__
        return to_json(
            {
                name: now
                for name, now in unit.__dict__.items()
                if now is not was[name] and now != was[name] and name not in but
            }
        )

    def _standing(self, scene: Scene) -> tuple[Hashable, ...]:
        """All that can still matter to the subject."""
        watched = self._watched | {scene.queue[0].strike.target}
        watched |= {strike.target for _, strike in scene.queue if strike.hit}
        units = tuple(self._changes(unit) for unit in scene.units if unit.id in watched)
        onlookers = self._onlookers - watched
        units += tuple(self._changes(unit, _HEALTH) for unit in scene.units if unit.id in onlookers)
        marks = frozenset(mark for mark in scene.marks if mark[0] in watched)
        rolled = any(event.type == "attack" for event in scene.log)
        # Which allies are still up beside the attacker can change its later rolls.
        assert scene.actor
        beside = tuple(each.id for each in scene.around(scene.actor, scene.allies(scene.actor)) or ())
        return rolled, beside, units, marks, tuple(scene.queue), tuple(scene.last)


@cache
def _harmless() -> frozenset[str]:
    """The features whose answers bring a strike to nobody else."""
    return frozenset(fold(id) for id in FEATURES.questions if not vars(FEATURES[id].entry)["redirects"])
