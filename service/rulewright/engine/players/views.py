"""What each side may be shown. A field is in a view only if its class says so."""

from collections.abc import Iterable
from typing import Annotated, Any, NotRequired, cast

from pydantic import ConfigDict, PlainSerializer, SerializationInfo
from typing_extensions import TypedDict

from rulewright.engine.access import Access, fields_with
from rulewright.engine.battle.battle import Battle
from rulewright.engine.combat.state import BaseCombatant, BaseState, HealthWord
from rulewright.engine.copying import Mutable
from rulewright.engine.events.audience import Audience
from rulewright.engine.events.model import Event, Question
from rulewright.engine.events.narration import for_audience
from rulewright.engine.known_items import Lasting, memo_of, written_once
from rulewright.engine.players.secrets import as_seen
from rulewright.model import AS_BUILT, Json, Model, unchecked
from rulewright.refusal import Refusal
from rulewright.spelling import plain


class SeenCombatant(TypedDict):
    """A combatant as a side knows it. Its own and revealed ones have their numbers from the state too."""

    __pydantic_config__ = ConfigDict(extra="allow", json_schema_extra={"x-document": True})  # type: ignore[misc]

    id: str
    """What actions and events call it."""
    name: str
    """What text calls it."""
    side: str
    """Its side."""
    status: str
    """Whether it can act."""
    revealed: bool
    """Whether everyone may know its numbers."""
    health: HealthWord
    """How it looks."""
    conditions: list[str]
    """The conditions that show."""
    in_hand: list[str]
    """The names of the weapons that it holds."""
    position: NotRequired[tuple[int, int] | None]
    """Its space, in a game with a grid."""


class SeenState(TypedDict):
    """A fight as a side knows it."""

    round: int
    """The round, from 1."""
    turn: str | None
    """Whose turn it is; null on a hidden combatant's."""
    order: list[str]
    """This round's turn order."""
    map: NotRequired[Json]
    """The ground, in a game with a grid."""
    combatants: list[SeenCombatant]
    """All that the side knows to be there."""


def _write(state: SeenState, info: SerializationInfo):  # type: ignore[no-untyped-def]
    return {**state, "combatants": written_once(state["combatants"], info)}


class View(Model):
    """All that one side may know, ready to pass on."""

    side: str
    """Whom it is for."""
    state: Annotated[SeenState, AS_BUILT, PlainSerializer(_write)]
    """The fight now."""
    events: Annotated[list[Event], AS_BUILT]
    """What happened, in order."""
    pending: Question | None
    """The question that waits, if this side must answer it."""


def views(battle: Battle[Any, Any], sides: Iterable[str] | None = None) -> list[View]:
    """A view for each of these sides, or for every side, with the events since the battle was opened.

    They share parts with the live state, so write them out before the next action.
    """
    kinds, question = battle.rules.events, battle.pending
    asked = question and battle.fight.unit(question["actor"]).side
    found, looks = [], {unit.id: _look(unit) for unit in battle.fight.units}
    for side in dict.fromkeys(unit.side for unit in battle.fight.units) if sides is None else sides:
        audience = Audience.of([side])
        told = (for_audience(each, kinds[each.type], audience) for each in battle.log)
        events = [event for event in told if event]
        state, pending = _state(battle, audience, looks), question if side == asked else None
        found.append(unchecked(View, {"side": side, "state": state, "events": events, "pending": pending}))
    return found


def view(battle: Battle[Any, Any], side: str) -> View:
    sides = {plain(unit.side): unit.side for unit in battle.fight.units}
    if plain(side) not in sides:
        raise Refusal("unknown_id", f"No side in this fight is called '{side}'.")
    return views(battle, [sides[plain(side)]])[0]


def _state(battle: Battle[Any, Any], audience: Audience, looks: dict[str, Json]) -> SeenState:
    state: BaseState[Any, Any] = as_seen(battle.fight, audience).state
    fields = _fields(state, Access.PUBLIC) | {"turn": state.turn or None}
    fields["combatants"] = [
        _in_full(unit, looks[unit.id]) if audience.knows(unit) else looks[unit.id]
        for unit in state.combatants
    ]
    return cast(SeenState, fields)


def _look(unit: BaseCombatant) -> Json:
    """What anyone who sees it knows."""
    if "look" not in (memo := memo_of(unit)):
        shown = {"health": unit.health_word, "conditions": unit.shown_conditions(), "in_hand": unit.in_hand()}
        memo["look"] = Lasting(_fields(unit, Access.PUBLIC), name=str(unit), **shown)
    look: Json = memo["look"]
    return look


def _in_full(unit: BaseCombatant, look: Json) -> Json:
    if "in_full" not in (memo := memo_of(unit)):
        memo["in_full"] = Lasting(look | _fields(unit, Access.SECRET))
    in_full: Json = memo["in_full"]
    return in_full


def _fields(part: Mutable, access: Access) -> Json:
    model: Any = type(part)
    values = part.__dict__
    return {name: values[name] for name in fields_with(model, access)}
