"""Objects that come again in request after request: a table's packs, and the combatants of the last answer.

Reading and writing them would be most of a request's work. So each is remembered beside its JSON, and a
stand-in takes its place while the rest is read or written. Any other way of doing either gives the same.
"""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic import GetCoreSchemaHandler, SerializationInfo, WrapSerializer
from pydantic_core import CoreSchema, core_schema, from_json, to_json

from rulewright.engine.cache import AlikeCache, SizedCache
from rulewright.engine.long_lists import stand_in_for

MOST_BYTES_KEPT = 500_000
MOST_ITEMS = 120
KEY_BYTES = 256
MOST_STRANGERS = 3
"""If a request's first items are all new, so are the rest. Looking at each would slow a busy worker."""
# No caller ever sees this, so none can write it.
_STAND_IN = secrets.token_hex(16)
_STAND_INS = [(name := f"{_STAND_IN}{place}", f'"{name}"'.encode()) for place in range(MOST_ITEMS)]
_FIRST = re.compile(rb'"(?:combatants|packs)":\s*\[\s*(?=\{)')
_NEXT = re.compile(rb"\s*,\s*(?=\{)")


@dataclass(slots=True)
class _Item:
    text: bytes
    kind: Any = None
    """The type that it has been read as, if any."""
    value: Any = None
    memo: dict[Any, Any] = field(default_factory=dict)


_known: AlikeCache[_Item] = AlikeCache(MOST_BYTES_KEPT)
"""By their first bytes, since finding where one ends takes a while too; and once read, by `id`."""
_parsed: SizedCache[Any] = SizedCache(MOST_BYTES_KEPT)


def parsed_once(kind: Any, value: Any, parse: Callable[[Any], Any]) -> Any:
    """`parse(value)`, shared with each later request that has the same JSON, however it is spaced."""
    text = to_json(value)
    return _parsed.get((kind, text)) or _parsed.keep((kind, text), parse(value), len(text) + 1_000)


def memo_of(value: object) -> dict[Any, Any]:
    """For what is worked out from this object alone. It lasts only if the object is a remembered one."""
    found = _known.get(id(value))
    return found[0].memo if found else {}


def remember(value: object) -> None:
    """For an item of an answer, which the next request will bring back. Nothing may change it from now on."""
    if _known.get(id(value)):
        return
    text = to_json(value)
    _known.add(text[:KEY_BYTES], item := _Item(text, type(value), value, {"json": text}), len(text))
    _keep_by_id(item)


def _keep_by_id(item: _Item) -> None:
    """Its size was counted with its text, unless it was too large to keep at all."""
    if len(item.text) + KEY_BYTES <= MOST_BYTES_KEPT:
        _known.keep(id(item.value), [item], KEY_BYTES)


class Known:
    """Marks the items of `combatants` and `packs`. Requests share them, so nothing may change one."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def read(value: Any, parse: Callable[[Any], Any], info: core_schema.ValidationInfo) -> Any:
            item = type(value) is str and info.context and info.context.pop(value, None)
            if not item:
                return parse(value)
            if item.kind is not source:
                # As deep as it lay in the request, so that the limit on nesting holds.
                value = parse(from_json(b"[[[%b]]]" % item.text, allow_inf_nan=False)[0][0][0])
                if item.kind is not None:
                    return value
                item.value, item.kind = value, source
                _keep_by_id(item)
            return item.value

        return core_schema.with_info_wrap_validator_function(read, handler(source))


class _Items(tuple[Any, ...]):
    @property
    def json(self) -> bytes:
        return b"[%b]" % b",".join(map(_json_of, self))


def _json_of(value: object) -> bytes:
    memo = vars(value) if type(value) is Lasting else memo_of(value)
    text: bytes = memo.get("json") or memo.setdefault("json", to_json(value))
    return text


class Lasting(dict[str, Any]):
    """An object that is kept in a memo, and never changed. It keeps its JSON in turn."""


def written_once(items: list[Any], info: SerializationInfo) -> Any:
    """For a serializer: a list of remembered or `Lasting` items, or a stand-in for it."""
    return items if info.context is None else stand_in_for(_Items(items), info.context)


WRITTEN_ONCE = WrapSerializer(
    lambda items, plain, info: plain(items) if info.context is None else written_once(items, info),
    when_used="json",
)
"""Marks a list of `Known` items."""


def items_aside(body: bytes) -> tuple[bytes, dict[str, Any]]:
    """The body with stand-ins. Read it with the items as `context`, which takes out each that it uses.

    One that is left over only looked like such an item, and then the body must be read as it came.
    """
    if not (found := _FIRST.search(body)):
        return body, {}
    aside: dict[str, Any] = {}
    parts: list[bytes] = []
    copied = 0
    for place, (name, written) in enumerate(_STAND_INS):
        if not found or (place == MOST_STRANGERS and not aside):
            break
        start = found.end()
        for item in _known.get(key := body[start : start + KEY_BYTES], ()):
            if is_known := body.startswith(item.text, start):
                break
        else:
            item, is_known = _Item(body[start : _end(body, start)]), False
            _known.add(key, item, len(item.text) + KEY_BYTES)
        end = start + len(item.text)
        # Reading one to keep costs more than reading it in its place, and among strangers it may never recur.
        if is_known or aside:
            aside[name] = item
            parts += body[copied:start], written
            copied = end
        found = _NEXT.match(body, end) or _FIRST.search(body, end)
    return b"".join([*parts, body[copied:]]), aside


def _end(body: bytes, start: int) -> int:
    """Where the object's braces balance. If one in a string misleads it, the item then fails to be read."""
    depth, at = 1, start + 1
    while depth and (close := body.find(b"}", at)) > 0:
        depth, at = depth + body.count(b"{", at, close) - 1, close + 1
    return at
