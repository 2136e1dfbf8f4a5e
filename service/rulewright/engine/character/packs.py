"""A pack: one document with a table's house rules, custom entries and NPCs."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar

from pydantic import (
    Field,
    PlainSerializer,
)

from rulewright.engine.character.custom import MOST_ENTRIES, BaseCustom
from rulewright.engine.character.model import HouseRulesT
from rulewright.engine.character.npc import NpcT
from rulewright.engine.known_items import Known, parsed_once
from rulewright.model import Document, Flag, Input, Json, Name, OrText, Prose, at_most

MOST_PACKS = 20
# Parsed packs take some twenty times the room of their JSON.
CACHED_BYTES = 500_000


def _as_given(house_rules: Any) -> Json:
    """A default that was not given must not come to override an earlier pack's rule."""
    given: Json = house_rules.model_dump(mode="json", exclude_unset=True)
    return given


class BasePack(BaseCustom, Document, Generic[HouseRulesT, NpcT]):
    """A table's own content: house rules, NPCs, and any of its game's `custom` lists."""

    id: Annotated[Name, Field(min_length=1)]
    """What requests call it."""
    name: Name | None = None
    """Its title."""
    version: Name | None = None
    """Which edition of it this is."""
    summary: Prose | None = None
    """What it holds, and who wrote it."""
    game: Name | None = None
    """The id of the game that it is for."""
    needs: Annotated[list[Name], at_most(MOST_PACKS)] = Field(default_factory=list)
    """The ids of installed packs whose entries it names, such as `starter`. They come with it."""
    house_rules: Annotated[HouseRulesT, PlainSerializer(_as_given)] | None = None
    """What its table plays differently. Later packs, and then the request's own, go over these."""
    npcs: Annotated[list[NpcT], at_most(MOST_ENTRIES)] = Field(default_factory=list)
    """NPCs that an entrant may give by name."""

    @cached_property
    def fingerprint(self) -> bytes:
        """Equal for two packs that say the same."""
        return self.__pydantic_serializer__.to_json(self, exclude_defaults=True)


PackT = TypeVar("PackT", bound=BasePack[Any, Any])


class _ParsedOnce(OrText):
    """A table sends its pack with every request."""

    def parsed(self, first: Any, value: Any, parse: Callable[[Any], Any]) -> Any:
        return parsed_once(first, value, parse) if type(value) is dict else parse(value)


class WithPacks(Input, Generic[PackT]):
    packs: Annotated[list[Annotated[PackT | str, _ParsedOnce(), Known()]], at_most(MOST_PACKS)] = Field(
        default_factory=list
    )
    """The table's own content. Each is a pack, or the id of an installed one."""
    approved_only: Flag = False
    """Makes each of a character's own custom entries a violation, unless a pack has the same entry."""


class TableRequest(WithPacks[PackT], Generic[HouseRulesT, PackT]):
    """A request that says what its table plays with."""

    house_rules: HouseRulesT = Field(default_factory=dict, validate_default=True)
    """What this table plays differently."""
