"""Long lists of objects that a state carries unchanged from step to step, such as a map's walls.

Reading and writing one would be most of a step's work. So each is remembered beside its JSON, and a stand-in
takes its place while the rest is read or written. Any other way of reading or writing gives the same.
"""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar, Self, TypeVar

from pydantic import GetCoreSchemaHandler, TypeAdapter, ValidationError
from pydantic_core import CoreSchema, core_schema, to_json

from rulewright.engine.cache import AlikeCache

T = TypeVar("T")
Aside = dict[str, Any]
"""By its stand-in, each list that was set aside: a tuple that has its `json`."""

FEWEST_ITEMS = 10
FEWEST_BYTES = 256
MOST_BYTES_KEPT = 2_000_000
MOST_LISTS = 16
# No caller ever sees this, so none can write it.
_STAND_IN = secrets.token_hex(16)
_WRITTEN = re.compile(rb'"(%b\d+)"' % _STAND_IN.encode())
_END = re.compile(rb"\}\s*\]")
_KINDS: dict[bytes, type["LongList[Any]"]] = {}
_known: AlikeCache[tuple[bytes, "LongList[Any]"]] = AlikeCache(MOST_BYTES_KEPT)
"""By field and first bytes, since it takes too long even to find where a long list ends."""


class LongList(tuple[T, ...]):
    """A field's type. Its items must be frozen models, since requests share them."""

    field: ClassVar[str]
    """The name of the fields that have this type."""
    written_as: ClassVar[Any]
    """The tuple type that reads and bounds its items."""

    def __init_subclass__(cls) -> None:
        _KINDS[cls.field.encode()] = cls

    @classmethod
    def of(cls, items: Sequence[T]) -> Self:
        """Makes one from items that were just read."""
        return cls(items)

    @cached_property
    def json(self) -> bytes:
        return self.remember(b"[%b]" % b",".join(self._pieces))

    @cached_property
    def _pieces(self) -> list[bytes]:
        return list(map(to_json, self))

    def remember(self, text: bytes) -> bytes:
        key = self.field.encode(), text[:FEWEST_BYTES]
        if all(known != text for known, _ in _known.get(key, [])):
            _known.add(key, (text, self), len(text))
        return text

    def replaced(self, items: Mapping[int, T]) -> Self:
        """A copy with other items at those places. It spares writing the rest again."""
        changed, pieces = list(self), self._pieces.copy()
        for place, item in items.items():
            changed[place], pieces[place] = item, to_json(item)
        after = type(self)(changed)
        after._pieces = pieces
        return after

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, parse: Callable[[Any], Any], info: core_schema.ValidationInfo) -> Any:
            if type(value) is str and info.context and value in info.context:
                return info.context.pop(value)
            return cls.of(parse(value))

        def write(value: Self, plain: Callable[[Any], Any], info: core_schema.SerializationInfo) -> Any:
            if info.context is None or len(value) < FEWEST_ITEMS:
                return plain(tuple(value))
            return stand_in_for(value, info.context)

        items = handler.generate_schema(cls.written_as)
        writer = core_schema.wrap_serializer_function_ser_schema(write, schema=items, info_arg=True)
        return core_schema.with_info_wrap_validator_function(read, items, serialization=writer)


def stand_in_for(items: tuple[Any, ...], aside: Aside) -> str:
    aside[stand_in := f"{_STAND_IN}{len(aside)}"] = items
    return stand_in


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind.written_as)


@cache
def _openings(fields: tuple[bytes, ...]) -> re.Pattern[bytes]:
    return re.compile(rb'"(%b)":\s*(?=\[\s*\{)' % b"|".join(fields))


def set_aside(body: bytes) -> tuple[bytes, Aside]:
    """The body with stand-ins. Read it with the lists as `context`, which takes out each that it uses.

    One that is left over only looked like such a field, and then the body must be read as it came.
    """
    aside: Aside = {}
    at, opening = 0, _openings(tuple(_KINDS))
    while len(aside) < MOST_LISTS and (found := opening.search(body, at)):
        start = found.end()
        at, items = _list_at(body, start, found[1])
        if items is not None:
            stand_in = stand_in_for(items, aside)
            body, at = b'%b"%b"%b' % (body[:start], stand_in.encode(), body[at:]), start
    return body, aside


def size_without_lists(body: bytes) -> int:
    """What is left to read once its lists are remembered, as they now are."""
    return len(set_aside(body)[0])


def _list_at(body: bytes, start: int, field: bytes) -> tuple[int, "LongList[Any] | None"]:
    """Where it ends, and the list if it is a long and sound one."""
    for text, items in _known.get((field, body[start : start + FEWEST_BYTES]), ()):
        if body.startswith(text, start):
            return start + len(text), items
    end = found.end() if (found := _END.search(body, start)) else len(body)
    if end - start < FEWEST_BYTES:
        return end, None
    try:
        items = _KINDS[field].of(_adapter(_KINDS[field]).validate_json(body[start:end]))
    except ValidationError:
        return end, None
    items.remember(body[start:end])
    return end, items


def written(value: Any) -> bytes:
    """As `to_json` gives it."""
    aside: Aside = {}
    text = to_json(value, context=aside)
    if not aside:
        return text
    parts = _WRITTEN.split(text)
    parts[1::2] = [aside[stand_in.decode()].json for stand_in in parts[1::2]]
    return b"".join(parts)
