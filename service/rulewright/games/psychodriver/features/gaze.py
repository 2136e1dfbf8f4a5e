"""Yesterday's Gaze: a record of what each action of the round changed, and the undoing of one."""

from collections.abc import Callable
from operator import is_

from rulewright.engine.copying import clone
from rulewright.engine.events.narration import Logged
from rulewright.games.psychodriver.combat.actions.uses import OTHER, Using, usable
from rulewright.games.psychodriver.combat.attack.model import LiveStrike
from rulewright.games.psychodriver.combat.ground.doors import in_doorway
from rulewright.games.psychodriver.combat.ground.footing import edge_feature, occupied
from rulewright.games.psychodriver.combat.ground.grid import LAYERS, Body, Map, Space
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import MOST_DEEDS, Deed, Unit
from rulewright.games.psychodriver.combat.tactics import advice
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.games.psychodriver.features import hooks
from rulewright.games.psychodriver.features.psi import psi_attack
from rulewright.games.psychodriver.features.undoing import GAZE, change_between, undo
from rulewright.refusal import Refusal

_KINDS = {
    "attack": "an attack",
    "move": "a move",
    "use": "a talent, power or item used",
    "mark_target": "a mark",
    "shove": "a shove",
    "disarm": "a disarm",
    "reload": "a reload",
    "swap": "a swap of weapons",
    "pick_up": "a weapon picked up",
    "hit_the_deck": "dropping prone",
    "stand_up": "standing up",
    "interact": "something done to the surroundings",
}


def _purse(unit: Unit) -> object:
    return unit.action_points, unit.movement, unit.second_attack


def _is_narrated(scene: Scene, event: Logged) -> bool:
    if event.type == "interact":
        return scene.said["at"] is None
    return event.type == "gm_decision" or (event.type in ("move", "pushed") and not scene.on_grid)


class _Copies:
    """Of everyone, as they last stood. An action changes few, so the rest keep theirs."""

    def __init__(self) -> None:
        self.units: dict[str, Unit] = {}
        self._values: dict[str, list[object]] = {}  # These compare in half the time of their fields' dicts.

    def changed(self, scene: Scene) -> list[Unit]:
        return [
            unit
            for unit in scene.units
            if self._values.get(unit.id) != [*unit.__dict__.values()]
            or (unit.effects and not all(map(is_, self.units[unit.id].effects, unit.effects)))
        ]

    def renew(self, units: list[Unit]) -> None:
        for unit in units:
            copy = self.units[unit.id] = clone(unit)
            self._values[unit.id] = [*copy.__dict__.values()]


@FEATURES[GAZE].on(hooks.WITNESSED)
def keep_a_record(scene: Scene, actor: Unit, label: str) -> Callable[[], None]:
    purse, ground, told, was_hidden = _purse(actor), scene.state.map, len(scene.log), actor.hidden
    before, log, told_then = scene.memo.pop(GAZE, None) or (_Copies(), None, 0)
    if log is not scene.log or told_then != told:  # Something has happened since the last record.
        before.renew(before.changed(scene))

    def record() -> None:
        changed = scene.by_turn(before.changed(scene))
        changes = tuple(filter(None, (change_between(before.units[unit.id], unit) for unit in changed)))
        if changes or purse != _purse(actor):
            narrated = any(_is_narrated(scene, event) for event in scene.log[told:])
            deed, after = Deed(label=label[:1_000], changes=changes, narrated=narrated), scene.state.map
            deed.type, deed.target = scene.said["type"], scene.aimed_at.id if scene.aimed_at else None
            deed.unseen = was_hidden and actor.hidden
            if after is not ground:
                deed.laid, deed.lifted = after.beyond(ground), ground.beyond(after)
            actor.deeds = [*actor.deeds, deed][-MOST_DEEDS:]
        before.renew(changed)
        scene.memo[GAZE] = before, scene.log, len(scene.log)

    return record


def _as_seen(scene: Scene, deed: Deed) -> str:
    """Its label may tell a secret, so this says only what kind of thing it was."""
    kind, target = _KINDS.get(deed.type or "", "an action"), scene.find(deed.target)
    return f"{kind} on {target}" if target and not target.hidden else kind


def _check_has_acted(using: Using) -> None:
    if not using.target.deeds_known_to(using.user):
        raise Refusal("not_allowed", f"{using.target} has done nothing this round that could be undone.")


@usable(FEATURES[GAZE], OTHER, listed=16, check=_check_has_acted, rolls=True, attacks=True, loud=True)
def yesterdays_gaze(using: Using) -> None:
    psi_attack(using, on_hit=_undo_one)


def _undo_one(live: LiveStrike) -> None:
    scene, seer, target = live.scene, live.attacker, live.target
    deeds = target.deeds_known_to(seer)
    latest_first = {
        str(number): f"Action {number}: {_as_seen(scene, deed)}"
        for number, deed in reversed(list(enumerate(deeds, 1)))
    }
    choice = (
        scene.ask(
            seer,
            GAZE,
            "Which action is undone?",
            latest_first,
            lambda: advice.on_undoing(scene, seer, target),
        )
        if len(latest_first) > 1
        else "1"
    )
    place = next(place for place, each in enumerate(target.deeds) if each is deeds[int(choice) - 1])
    deed = target.deeds.pop(place)
    scene.announce(
        seer,
        "{actor} undoes {target}'s action: {deed}.",
        {"deed": _as_seen(scene, deed)},
        feature=GAZE,
        target=target.id,
    )
    if deed.laid and deed.lifted and scene.on_grid:
        _restore_ground(scene, deed.laid, deed.lifted)
    later = [change for each in target.deeds[place:] for change in each.changes]
    changed = [(unit, change) for change in deed.changes if (unit := scene.find(change.id))]
    for unit, change in changed:
        renewed = {effect.id for each in later if each.id == unit.id for effect in each.given}
        undo(scene, seer, unit, change, renewed)
    if scene.on_grid:
        _move_back(scene, [(unit, change.moved_from) for unit, change in changed if change.moved_from])
    if deed.narrated:
        scene.tell(
            "gm_decision",
            "The GM takes back what else came of {target}'s action.",
            actor=seer.id,
            target=target.id,
            feature=GAZE,
        )


def _restore_ground(scene: Scene, laid: Map, lifted: Map) -> None:
    """A wall does not come back where someone now stands."""
    ground = scene.state.map.minus(laid)
    stood_on = {space for unit in scene.units for space in unit.body.spaces()}
    touched = {space for name in LAYERS.values() for each in (laid, lifted) for space in getattr(each, name)}
    for kind, name in LAYERS.items():
        back = [space for space in getattr(lifted, name) if kind != "wall" or space not in stood_on]
        ground = ground.changed([space for space in back if ground.holds(Body(*space))], kind)
    for leaf in lifted.segments:
        if (
            leaf.door
            and leaf.id in ground.segments.lookup.doors
            and (leaf.door == "open" or not in_doorway(scene, leaf.id))
        ):
            ground = ground.swung(leaf.id, leaf.door)
    scene.state.map = ground
    scene.tell("terrain", "The ground is as it was.", spaces=sorted(touched), feature=GAZE)


def _move_back(scene: Scene, moves: list[tuple[Unit, Space]]) -> None:
    """Each goes as soon as its old space is free, since another of them may be standing there."""
    while index := next((n for n, move in enumerate(moves, 1) if _has_room(scene, *move)), 0):
        unit, space = moves.pop(index - 1)
        unit.position = space
        scene.tell("placed", "{target} is back at {position}.", target=unit.id, position=space, feature=GAZE)
    for unit, space in moves:
        scene.tell(
            "interrupted",
            "{target} cannot go back to {space}.",
            {"space": space},
            target=unit.id,
            feature=GAZE,
        )


def _has_room(scene: Scene, unit: Unit, space: Space) -> bool:
    body, ground = Body(*space, unit.size), scene.state.map
    free = not unit.active or occupied(scene, unit).isdisjoint(body.spaces())
    return free and ground.layout.fits(space, unit.size) and bool(ground.holds(body) or edge_feature(unit))
