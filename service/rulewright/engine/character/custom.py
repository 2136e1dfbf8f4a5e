"""Entries that a table writes for itself, in a character's `custom` or in a pack."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rulewright.engine.catalog import E, Index
from rulewright.engine.character.findings import Findings
from rulewright.engine.features.effects import Grant
from rulewright.engine.features.faults import Vocabulary, faults
from rulewright.model import Input
from rulewright.spelling import fold, slug

MOST_ENTRIES = 500
"""The most that one list of a pack or of `custom` may hold."""


class Written(NamedTuple):
    """An entry as it was written. It has a `name`, and may have an `id`, `effects` and a `use`."""

    kind: str
    """The list that it is in."""
    path: str
    entry: Any

    @property
    def id(self) -> str:
        return entry_id(self.entry)

    @property
    def name(self) -> str:
        return (self.entry.name or "").strip() or self.id

    def means_the_same(self, other: "Written") -> bool:
        """Whether two entries with one id differ in nothing but how they spell it."""
        ours, theirs = (each.entry.model_dump(exclude={"id", "name"}) for each in (self, other))
        return self.kind == other.kind and ours == theirs


def entry_id(entry: Any) -> str:
    """Its id, or else its name in snake case."""
    id = (getattr(entry, "id", None) or "").strip()
    return id if id and id != entry.name else slug(entry.name or "")


class BaseCustom(Input):
    """A game's lists of custom entries."""

    def written(self, under: str) -> Iterator[Written]:
        for kind, entries in vars(self).items():
            if entries and type(entries) is list and kind not in ("npcs", "needs"):
                for place, entry in enumerate(entries):
                    yield Written(kind, f"{under}/{kind}/{place}", entry)


def extended(
    index: Index[E], entries: Iterable[tuple[str, E]], findings: Findings, *others: Index[Any]
) -> Index[E]:
    """The index with these entries, each after its path. A name that it or `others` has is a violation."""
    added: dict[str, E] = {}
    for path, entry in entries:
        key = fold(entry.id)
        taken = added.get(key) or next(filter(None, (each.find(entry.id) for each in (index, *others))), None)
        if not key:
            findings.violation("missing_choice", f"{path}/name", "A custom entry needs a name.")
        elif taken:
            message = f"There is already something called {taken.name}. Give the custom one another id."
            findings.violation("duplicate", path, message)
        else:
            added[key] = entry
    return index.plus(added.values())


def review_effects(written: Iterable[Written], vocabulary: Vocabulary, findings: Findings) -> None:
    for _, path, entry in written:
        for at, fault in faults(getattr(entry, "effects", ()), getattr(entry, "use", None), vocabulary):
            findings.violation("invalid_choice", path + at, fault)


def grants(entry: Any, vocabulary: Vocabulary, weapon: str | None = None, copies: int = 1) -> list[Grant]:
    """What a combatant carries of an entry: a grant, or none if it does nothing. Faulty effects stay out."""
    effects = tuple(
        each for each in getattr(entry, "effects", ()) if not any(faults([each], None, vocabulary))
    )
    use = getattr(entry, "use", None)
    if use and any(faults((), use, vocabulary)):
        use = None
    if not (effects or use):
        return []
    id = entry_id(entry)
    return [Grant(id=id, name=entry.name or id, effects=effects, weapon=weapon, use=use, copies=copies)]
