"""What a state, which may have been edited, must hold for the rules to work with it."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from rulewright.engine.combat.fight import AnyFight
from rulewright.engine.combat.state import LAST_STEP, BaseCombatant, BaseState
from rulewright.engine.features.faults import faults
from rulewright.engine.known_items import memo_of
from rulewright.engine.long_lists import Aside, written
from rulewright.model import field_errors
from rulewright.refusal import Refusal
from rulewright.spelling import plain

# A state too large to send back would jam its fight. These leave room in a request's 1 MiB for the action,
# and the first for what play adds to a state.
LARGEST_OPENING = 700_000
LARGEST_STATE = 900_000

Faults = Iterator[tuple[str, str]]
"""A combatant's field, and what is wrong with it, as words that follow the combatant's name."""


def check_sound(fight: AnyFight) -> None:
    state, ids = fight.state, fight.by_id.keys()
    if len(ids) != len(fight.units):
        raise unsound("combatants", "Two combatants have the same id.")
    if len(state.order) != len(ids) or set(state.order) != ids:
        raise unsound("order", "`order` must name each combatant exactly once.")
    sides = {unit.side for unit in fight.units}
    if len(set(map(plain, sides))) != len(sides):
        raise unsound("combatants", f"A side is spelt in two ways: {', '.join(sorted(sides))}.")
    if state.turn not in ids:
        raise unsound("turn", f"It cannot be the turn of '{state.turn}', who is not in the fight.")
    if max(state.step, state.round) > LAST_STEP - 100_000:
        raise unsound("step", "This fight has run out of steps.")
    for unit in fight.units:
        if "sound" not in (memo := memo_of(unit)):
            refuse_first(state, unit, fight.rules.faults(unit))
            if unit.grants or unit.spent:
                refuse_first(state, unit, _homebrew_faults(fight, unit))
            memo["sound"] = True
    fight.rules.check_setting(fight)


def refuse_first(state: BaseState[Any, Any], unit: BaseCombatant, found: Faults) -> None:
    for field, fault in found:
        raise unsound(f"combatants/{state.combatants.index(unit)}/{field}", f"{unit.id} {fault}.")


def unsound(path: str, detail: str) -> Refusal:
    return Refusal("invalid_state", detail, errors=[{"pointer": f"/state/{path}", "detail": detail}])


def _homebrew_faults(fight: AnyFight, unit: BaseCombatant) -> Faults:
    vocabulary = fight.rules.features.vocabulary
    for place, grant in enumerate(unit.grants):
        if id(vocabulary) not in grant.faults:
            grant.faults[id(vocabulary)] = list(faults(grant.effects, grant.use, vocabulary))
        for path, fault in grant.faults[id(vocabulary)]:
            yield f"grants/{place}{path}", f"has an effect that cannot work. {fault.rstrip('.')}"
    if unit.spent and len(unit.spent) > 3_000 + sum(len(grant.effects) + 1 for grant in unit.grants):
        yield "spent", "has spent more effects than it could have"


def saved_character(fight: AnyFight, index: int) -> Any:
    """The character that a combatant entered as."""
    unit = fight.units[index]
    try:
        return fight.rules.characters.character_type.model_validate(unit.character)
    except ValidationError as error:
        errors = field_errors(error, unit.character, f"/state/combatants/{index}/character")
        raise Refusal("invalid_state", f"{unit.id}'s character is not well formed.", errors=errors) from None


def size_of(state: BaseState[Any, Any]) -> int:
    """Its bytes from the most wasteful of JSON libraries: all escapes, and a space after each separator."""
    aside: Aside = {}
    size = _wastefully(to_json(state, ensure_ascii=True, context=aside))
    for items in aside.values():
        if not hasattr(items, "wastefully"):
            items.wastefully = _wastefully(to_json(tuple(items), ensure_ascii=True))
        size += items.wastefully
    return size


def _wastefully(text: bytes) -> int:
    return len(text) + sum(map(text.count, b",:/")) + 5 * sum(map(text.count, b"<>&'+=`"))


def is_larger(state: BaseState[Any, Any], size: int) -> bool:
    # No byte grows more than sixfold, which spares most states the counting.
    return 6 * len(written(state)) > size and size_of(state) > size


def check_size(state: BaseState[Any, Any], largest: int) -> None:
    if is_larger(state, largest):
        raise Refusal("too_large", f"A fight's state may take at most {largest:,} bytes.")
