"""A feature is declared once, as its catalog entry. Any code that it needs is attached to that entry."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple, NewType

from pydantic import Field

from rulewright.dice.notation.tree import Dialect
from rulewright.engine.catalog import Entry
from rulewright.engine.features.effects import Adding, Effect, Effects, Grant, Trigger
from rulewright.engine.features.evaluate import Circumstances, evaluate
from rulewright.engine.features.faults import Vocabulary, faults
from rulewright.engine.features.happenings import HAPPENINGS
from rulewright.engine.features.hooks import Hook, HookTable, P, R

QuestionId = NewType("QuestionId", str)
"""What asks a question. It comes from `Feature.question`, so no question goes undeclared."""


class BaseFeature(Entry):
    """Something with an effect in play."""

    automation: Literal["automatic", "asks", "action", "gm"]
    """In a fight it is `automatic`, `asks` a question, is an `action` to declare, or is left to the `gm`."""
    asks: tuple[str, ...] | None = None
    """If it asks a question, the choices: empty where they depend on the fight."""
    effects: Effects = ()
    """What it does, as far as that can be written as data."""
    order: int = Field(default=0, exclude=True)
    """Where its hooks run among those of one moment, lowest first. Equals go in the catalog's order."""

    @property
    def variants(self) -> Iterable[str]:
        """Further ids that a combatant can have it under, such as a status that it gives."""
        return ()


class _Attached(NamedTuple):
    order: tuple[int, int]
    id: str
    run: Callable[..., Any]


@dataclass(frozen=True)
class Feature:
    """What code attaches to: `@FEATURES["sadist"].on(CRIPPLES)` over a function."""

    id: str
    entry: BaseFeature
    place: int
    attached: dict[Hook[..., Any], list[_Attached]]

    def on(self, hook: Hook[P, R], order: int | None = None) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """`order` stands in for the entry's, at this one moment."""

        def attach(run: Callable[P, R]) -> Callable[P, R]:
            if any(each.id == self.id for each in self.attached[hook]):
                raise ValueError(f"{self.id} is attached twice to one hook")
            rank = self.entry.order if order is None else order
            self.attached[hook].append(_Attached((rank, self.place), self.id, run))
            return run

        return attach

    @property
    def question(self) -> QuestionId:
        """Read it at the top of a module, so that an entry that lacks `asks` fails at import."""
        if self.entry.asks is None:
            raise LookupError(f"{self.id} asks a question, and its entry has no `asks`")
        return QuestionId(self.entry.id)


class _Route(NamedTuple):
    hook: Hook[..., Any]
    trigger: Trigger
    circumstances: Callable[..., Circumstances]
    bonus: bool


class FeatureSet:
    """One game's features, and the maker of each combatant's hook table."""

    def __init__(self, entries: Iterable[BaseFeature], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._attached: dict[Hook[..., Any], list[_Attached]] = defaultdict(list)
        self._routes = [_Route(hook, on, lambda now: now, False) for on, hook in HAPPENINGS.items()]
        self._features = {
            id: Feature(id, entry, place, self._attached)
            for place, entry in enumerate(entries)
            for id in (entry.id, *entry.variants)
        }
        self._of_the_book = lru_cache(maxsize=2048)(self._book_table)
        self._owners: dict[Hook[..., Any], frozenset[str]] = {}

    def __getitem__(self, id: str) -> Feature:
        if id not in self._features:
            raise LookupError(f"No feature is declared as '{id}'")
        return self._features[id]

    def __contains__(self, id: str) -> bool:
        return id in self._features

    @property
    def entries(self) -> list[BaseFeature]:
        return [each.entry for each in self._features.values() if each.id == each.entry.id]

    @property
    def questions(self) -> dict[str, Sequence[str]]:
        return {entry.id: entry.asks for entry in self.entries if entry.asks is not None}

    @property
    def dialect(self) -> Dialect | None:
        return self.vocabulary.dialect

    def route(
        self,
        trigger: Adding,
        hook: Hook[P, Any],
        circumstances: Callable[P, Circumstances],
        bonus: bool = False,
    ) -> None:
        """Has the effects `on` this trigger run at this hook. With `bonus`, those that give bonus dice."""
        self._routes.append(_Route(hook, trigger, circumstances, bonus))

    def having(self, hook: Hook[..., Any]) -> list[str]:
        """The ids that have code attached to this hook, in the order that it runs."""
        return [each.id for each in sorted(self._attached[hook], key=lambda each: each.order)]

    def owners(self, hook: Hook[..., Any]) -> frozenset[str]:
        """The same as a set, to tell quickly who has one. Ask only once the game is loaded."""
        found = self._owners.get(hook)
        return self._owners.setdefault(hook, frozenset(self.having(hook))) if found is None else found

    def table(self, ids: tuple[str, ...], grants: tuple[Grant, ...] = ()) -> HookTable:
        """The hooks of whoever has these features of the book, and then those of its homebrew."""
        table = self._of_the_book(ids)
        if not grants:
            return table
        last = grants[0].last_table
        if last and last[0] is grants and last[1] is table:
            known: HookTable = last[2]
            return known
        merged = dict(table)
        for grant in grants:
            for hook, run in self._hooks_of(grant).items():
                merged[hook] = (*merged.get(hook, ()), (grant.id, run))
        last[:] = grants, table, merged
        return merged

    def check(self) -> None:
        """Fails for a declaration that could not work. It runs as the game is loaded."""
        for entry in self.entries:
            if entry.automation == "asks" and entry.asks is None:
                raise ValueError(f"{entry.id} asks a question, and its entry has no `asks`")
            for path, fault in faults(entry.effects, None, self.vocabulary):
                raise ValueError(f"{entry.id}{path}: {fault}")
        if unrouted := self.vocabulary.triggers.difference(route.trigger for route in self._routes):
            raise ValueError(f"No hook runs the effects on {', '.join(sorted(unrouted))}")
        self._of_the_book.cache_clear()

    def _book_table(self, ids: tuple[str, ...]) -> HookTable:
        owned = set(ids)
        found: dict[Hook[..., Any], list[_Attached]] = {}
        for hook, attached in self._attached.items():
            for each in attached:
                if each.id in owned:
                    found.setdefault(hook, []).append(each)
        for feature in (self._features[id] for id in owned if id in self._features):
            entry = feature.entry
            if entry.effects and feature.id == entry.id:
                grant = Grant(id=entry.id, name=entry.name, effects=entry.effects)
                for hook, run in self._hooks_of(grant).items():
                    found.setdefault(hook, []).append(_Attached((entry.order, feature.place), entry.id, run))
        return {
            hook: tuple((each.id, each.run) for each in sorted(attached, key=lambda each: each[:2]))
            for hook, attached in found.items()
        }

    def _hooks_of(self, grant: Grant) -> Mapping[Hook[..., Any], Callable[..., int]]:
        if (hooks := grant.compiled.get(self)) is None:
            hooks = {}
            for route in self._routes:
                effects = [
                    each
                    for each in grant.effects
                    if each.on == route.trigger and (each.bonus is not None) == route.bonus
                ]
                if effects:
                    hooks[route.hook] = self._running(grant, effects, route.circumstances)
            grant.compiled[self] = hooks  # All at once, since a request may be stopped at any point.
        return hooks

    def _running(
        self, grant: Grant, effects: list[Effect], circumstances: Callable[..., Circumstances]
    ) -> Callable[..., int]:
        return lambda *args, **kwargs: evaluate(grant, effects, self.dialect, circumstances(*args, **kwargs))
