"""What an action changed in one combatant, and taking that back while keeping what has happened since.

Both compare the combatant's fields, and know nothing of actions.
"""

from collections.abc import Container
from itertools import compress
from operator import itemgetter, ne
from typing import Any

from pydantic import ValidationError

from rulewright.engine.ledger import part
from rulewright.games.psychodriver.combat import statuses, wounds
from rulewright.games.psychodriver.combat.attack import hands
from rulewright.games.psychodriver.combat.attack.model import DamageSource
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.soundness import faults
from rulewright.games.psychodriver.combat.state import Change, Effect, Given, Unit
from rulewright.games.psychodriver.content.catalog import FEATURES, STATUSES
from rulewright.model import Json
from rulewright.refusal import Refusal

GAZE = FEATURES["yesterdays_gaze"].question
_APART = {"hp", "overkill", "status", "critical", "position", "effects"}
# The turn that these belong to is over before anyone else can undo a part of it.
_OF_THE_TURN = {"action_points", "movement", "second_attack"}
_FIELDS = tuple(
    name for name in Unit.model_fields if name not in {*_APART, *_OF_THE_TURN, "id", "features", "deeds"}
)
_fields_of = itemgetter(*_FIELDS)
_IN_WORDS = {"strain": "strain", "style": "STYLE", "traumas": "TRAUMAs", "used": "uses", "spent": "uses"}


def _lasting(unit: Unit, names: set[str]) -> Json:
    others = names - {"used"}
    fields = unit.model_dump(mode="json", include=others) if others else {}
    if "used" in names:
        fields["used"] = {key: period for key, period in unit.used.items() if period != "turn"}
    return fields


def _differing(these: Json, those: Json) -> Json:
    return {key: value for key, value in these.items() if key not in those or those[key] != value}


def change_between(before: Unit, after: Unit) -> Change | None:
    names = set(compress(_FIELDS, map(ne, _fields_of(before.__dict__), _fields_of(after.__dict__))))
    old, new = _lasting(before, names), _lasting(after, names)
    was, became = _differing(old, new), _differing(new, old)
    for name, value in was.items():
        if isinstance(value, dict):
            was[name], became[name] = _differing(value, new[name]), _differing(new[name], value)
    found: Json = {
        "lost_hp": (before.hp - before.overkill) - (after.hp - after.overkill),
        "moved_from": before.position if before.position != after.position else None,
        # An effect that is given again is a new object, even where it equals the old.
        "lost": tuple(each for each in before.effects if after.effect(each.id) is not each),
        "given": tuple(
            Given(id=each.id, amount=each.amount, source=each.source)
            for each in after.effects
            if before.effect(each.id) is not each
        ),
        "was": {name: value for name, value in was.items() if value != {}},
        "became": {name: value for name, value in became.items() if value != {}},
    }
    return Change(id=after.id, **found) if any(found.values()) else None


def undo(scene: Scene, seer: Unit, unit: Unit, change: Change, renewed: Container[str]) -> None:
    """All but its position. `renewed` holds the effects that a later action gave it again."""
    _undo_health(scene, seer, unit, change.lost_hp)
    _undo_effects(scene, unit, change, renewed)
    _undo_fields(scene, unit, change)


def _undo_health(scene: Scene, seer: Unit, unit: Unit, lost: int) -> None:
    if lost > 0:
        absorbed = min(unit.overkill, lost)
        unit.overkill -= absorbed
        wounds.heal(
            scene, unit, [part(GAZE, lost), *statuses.parts_of([("overkill", -absorbed)])], seer, GAZE
        )
    elif lost and unit.status != "dead":
        wounds.lose_hp(scene, unit, [part(GAZE, -lost)], DamageSource(seer.id, GAZE))
        wounds.settle(scene, unit)


def _undo_effects(scene: Scene, unit: Unit, change: Change, renewed: Container[str]) -> None:
    lost, given = {each.id: each for each in change.lost}, {each.id: each for each in change.given}
    statuses.clear_where(scene, unit, lambda effect: effect.id in change.gained)
    for id in lost | given:
        was, became, now = lost.get(id), given.get(id), unit.effect(id)
        if was and became and was.amount > became.amount:
            # It was only worn down, and may have been worn further since.
            amount = was.amount - became.amount + (now.amount if now else 0)
            was = was.model_copy(update={"amount": min(amount, was.amount)})
        elif now and (became is None or now.source != became.source or (id in renewed and not was)):
            continue  # A later action gave it.
        elif was and became and not now and was.until in ("cleared", "move"):
            continue  # A later action ended it.
        if back := was and _still_running(scene, unit, was, change.turns_since):
            statuses.put(unit, back)
            if not now:
                statuses.tell(
                    scene,
                    "condition_set",
                    "{target} is {condition} again.",
                    unit,
                    id,
                    facts={"feature": GAZE},
                )
        else:
            statuses.clear(scene, unit, id)


def _still_running(scene: Scene, unit: Unit, effect: Effect, turns_since: int) -> Effect | None:
    """The effect as it would be by now, if the action had left it alone."""
    kind, source, order = STATUSES.find(effect.id), scene.find(effect.source), scene.state.order
    if kind is None or kind.id != effect.id or (effect.target and not scene.find(effect.target)):
        return None
    turns = effect.turns - turns_since if effect.until == "turns" else effect.turns
    if effect.until == "turns" and (turns <= 0 or unit.status == "dead"):
        return None
    if effect.until == "source_turn":
        reached = order if scene.state.extra_turn else order[: order.index(scene.state.turn) + 1]
        if source is None or (not turns and source.id in reached):
            return None
    return effect.model_copy(update={"turns": turns, "source": source and source.id})


def _taken_back(was: Any, became: Any, now: Any) -> Any:
    """A number moves back by as much as it moved, and anything else is as it was."""
    return max(now + was - became, 0) if {type(was), type(became), type(now)} == {int} else was


def _entries_taken_back(was: Json, became: Json, now: Json) -> Json:
    entries = dict(now)
    for key in was | became:
        counted = type((was | became)[key]) is int
        entries[key] = _taken_back(*(each.get(key, 0 if counted else None) for each in (was, became, now)))
        if key not in was and not entries[key]:
            del entries[key]
    return entries


def _undo_fields(scene: Scene, unit: Unit, change: Change) -> None:
    now = unit.model_dump(mode="json", exclude={"deeds", "effects"})
    back = now | _saved_at_revision_1(unit, change)
    for name in _FIELDS:
        if name in change.was or name in change.became:
            values: list[Any] = [change.was.get(name, {}), change.became.get(name, {}), now[name]]
            mappings = all(isinstance(each, dict) for each in values)
            back[name] = _entries_taken_back(*values) if mappings else _taken_back(*values)
    try:
        twin = Unit.model_validate(back)
    except ValidationError:
        twin = None
    if twin:
        twin.strain = min(twin.strain, twin.max_strain)
        twin.held = [id for id in twin.held if id not in twin.dropped and twin.integrity.get(id) != 0]
    if twin is None or any(faults(twin)):
        raise Refusal("invalid_state", f"What `deeds` holds about {unit} does not fit it.")
    names = [name for name in _FIELDS if getattr(twin, name) != getattr(unit, name)]
    for name in names:
        setattr(unit, name, getattr(twin, name))
    if names:
        listed = " and ".join(dict.fromkeys(_IN_WORDS.get(name, "gear") for name in names))
        scene.tell(
            "restored",
            "{target} has its {listed} put back.",
            {"listed": listed},
            target=unit.id,
            feature=GAZE,
        )


def _saved_at_revision_1(unit: Unit, change: Change) -> Json:
    """That revision recorded only the weapons that were dropped, and the wear on shields."""
    let_go, worn = change.dropped, change.worn
    if not (let_go or worn):
        return {}
    dropped = {id: at for id, at in unit.dropped.items() if id not in let_go}
    held = list(unit.held)
    for weapon in unit.weapons:
        mended = weapon.id in worn and unit.integrity.get(weapon.id) == 0
        regained = (mended or weapon.id in unit.dropped) and weapon.id not in (*dropped, *held)
        if regained and not weapon.integrated and hands.free_hands(unit, weapon, held):
            held.append(weapon.id)
    integrity = {id: left + worn.get(id, 0) for id, left in unit.integrity.items()}
    return {"dropped": dropped, "held": held, "integrity": integrity}
