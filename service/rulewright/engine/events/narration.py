"""Telling one logged event to one audience.

Rules log a constant template, and never a finished line, so that each audience gets its own and users' text
is never read as markup. `{actor}` and `{target}` are names, and any other `{field}` is a fact or one of
`words`. A part in square brackets is told only to those who may know all that is in it, and `[this|else]`
has a stand-in. A line that needs a secret outside its brackets is not told at all.
"""

import re
from collections.abc import Collection, Mapping, Set
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple, cast

from rulewright.engine.events.audience import TABLE, Audience, Someone
from rulewright.engine.events.model import Event, Facts
from rulewright.engine.events.types import EventType
from rulewright.engine.ledger import Part, part
from rulewright.spelling import one_line

UNSEEN = "someone"
APPARENT = "apparent"
"""The key in `words` of facts that stand in for the true ones, for whoever does not know the target.

None leaves a fact out.
"""
# These would give away an actor who stays hidden.
_SHOW_THE_ACTOR = frozenset({"actor", "weapon", "feature", "position", "path"})
_LISTS_OF_PARTS = frozenset({"parts", "bonus_dice"})
_NONE: frozenset[str] = frozenset()

Ids = Collection[str]
Cast = Mapping[str, tuple[Someone, bool]]


class About(NamedTuple):
    """One of an event's `words` that is among this combatant's secrets."""

    unit: Someone
    word: object


class Owned(dict[str, Any]):
    """A part whose source is a secret of a combatant's, who may have no other place in the event."""

    owner: Someone
    was_hidden: bool
    guise: str
    """The source for those who do not know the owner."""


def owned(parts: list[Part], owner: Someone, guise: str) -> list[Part]:
    found = list(map(Owned, parts))
    for each in found:
        each.owner, each.was_hidden, each.guise = owner, owner.hidden, guise
    return cast(list[Part], found)


class Logged(NamedTuple):
    """An event as the rules log it."""

    type: str
    facts: Facts
    template: str
    words: Mapping[str, Any]
    """More for the template: text, a combatant or an `About`. One with a fact's name has its secrecy."""
    private: bool
    cast: Cast
    """By id, each combatant that it names, and whether that one was hidden at the time."""


def for_holder(logged: Logged, kind: EventType) -> Event:
    """With all of its facts, the table's line and the GM's."""
    text = full = _line(logged, _NONE, _NONE, _NONE)
    unseen, unknown = _in_the_dark(logged, TABLE)
    if unknown:
        shown = _as_it_looks(logged, unknown)
        withheld = _withheld(logged, kind, unseen, unknown)
        text = "" if withheld is None else _line(shown, withheld, unseen, unknown)
    return {"type": logged.type, "text": text, "gm_text": full, **logged.facts}


def for_audience(logged: Logged, kind: EventType, audience: Audience) -> Event | None:
    """With only what the audience may know; None if that is nothing."""
    unseen, unknown = _in_the_dark(logged, audience)
    withheld = _withheld(logged, kind, unseen, unknown)
    if withheld is None:
        return None
    if kind.learnt and (actor := logged.facts.get("actor")) and audience.owns(logged.cast[actor][0]):
        withheld -= kind.learnt
    logged = _as_it_looks(logged, unknown)
    facts = {
        name: value for name, value in logged.facts.items() if name not in withheld and value is not None
    }
    if facts.get("choice") in unseen:
        del facts["choice"]
    for name in facts.keys() & _LISTS_OF_PARTS:
        facts[name] = [_disguised(each, audience) for each in cast(list[Part], facts[name])]
    if "order" in facts:
        facts["order"] = [id for id in logged.facts["order"] if id not in unseen]
    return cast(Event, {"type": logged.type, "text": _line(logged, withheld, unseen, unknown), **facts})


def _disguised(each: Any, audience: Audience) -> Any:
    if type(each) is not Owned or audience.owns(each.owner):
        return each
    return part(each.guise, each["amount"]) if each.was_hidden or not audience.knows(each.owner) else each


def _as_it_looks(logged: Logged, unknown: Ids) -> Logged:
    if APPARENT in logged.words and logged.facts.get("target") in unknown:
        return logged._replace(facts=logged.facts | logged.words[APPARENT])
    return logged


def _in_the_dark(logged: Logged, audience: Audience) -> tuple[list[str], list[str]]:
    """Of those named, the ids that the audience did not see, and those whose numbers it does not know."""
    unseen, unknown = [], []
    for id, (unit, hidden) in logged.cast.items():
        if hidden and not audience.owns(unit):
            unseen.append(id)
        elif audience.knows(unit):
            continue
        unknown.append(id)
    return unseen, unknown


def _withheld(logged: Logged, kind: EventType, unseen: Ids, unknown: Ids) -> Set[str] | None:
    """The facts that are not told; None if the event is not told at all."""
    facts = logged.facts
    actor = facts.get("actor")
    subject = facts.get("target") or actor
    withheld = facts.keys() - kind.fields
    if subject in unknown:
        if subject in unseen or kind.private or logged.private:
            return None
        withheld |= kind.of_target
    if (actor or subject) in unknown:
        withheld |= kind.of_actor
    return withheld | _SHOW_THE_ACTOR if actor in unseen else withheld


def _line(logged: Logged, withheld: Set[str], unseen: Ids, unknown: Ids) -> str:
    names, parts = _parsed(logged.template)
    facts: Mapping[str, Any] = logged.facts
    named, words = logged.cast, {}
    for name in names:
        word = logged.words.get(name, facts.get(name))
        if word is None:
            continue
        if name == "actor" or name == "target":
            words[name] = UNSEEN if word in unseen else str(named[word][0])
        elif name not in withheld:
            if type(word) not in (int, str):
                word = _spelt_out(name, word, named, unseen, unknown)
            if word is not None:
                words[name] = word
    line = ""
    for ways in parts:
        for needs, text in ways:
            if words.keys() >= needs:
                line += text.format_map(words)
                break
        else:
            return ""
    line = one_line(line)
    return UNSEEN.capitalize() + line[len(UNSEEN) :] if unseen and line.startswith(f"{UNSEEN} ") else line


def _spelt_out(name: str, word: Any, named: Cast, unseen: Ids, unknown: Ids) -> object:
    if name == "order":
        return ", ".join(str(named[id][0]) for id in word if id not in unseen)
    if type(word) is About:
        return None if word.unit.id in unknown else word.word
    if type(word) is tuple:
        return list(word)
    return UNSEEN if getattr(word, "id", None) in unseen else word


_Way = tuple[frozenset[str], str]


@lru_cache(maxsize=1024)
def _parsed(template: str) -> tuple[frozenset[str], list[list[_Way]]]:
    """All of its fields; and its parts, each as the ways to tell it, with the fields that they need."""

    def way(text: str) -> _Way:
        return frozenset(name for _, name, _, _ in Formatter().parse(text) if name), text

    parts = [
        list(map(way, (*piece.split("|"), "") if place % 2 else (piece,)))
        for place, piece in enumerate(re.split(r"\[(.*?)\]", template))
        if piece
    ]
    return frozenset(name for ways in parts for needs, _ in ways for name in needs), parts
