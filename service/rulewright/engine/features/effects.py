"""Effects as data: the one form in which a book's simple features and a table's homebrew are written."""

from functools import cached_property
from typing import Annotated, Any, Literal

from rulewright.model import (
    AnySpelling,
    Between,
    Count,
    Flag,
    Input,
    Modifier,
    Name,
    OrText,
    at_most,
    or_just,
)

MOST_EFFECTS = 20

Adding = Literal["to_hit", "damage", "defense", "damage_taken", "check", "initiative"]
Happening = Literal["hit", "is_hit", "drops", "turn_start", "fight_start"]
Trigger = Literal[Adding, Happening]
Period = Literal["turn", "round", "combat"]
AttackKind = Literal["melee", "ranged"]

Percentage = Annotated[int, Between(1, 100)]
Turns = Annotated[int, Between(1, 100)]
CountOrDice = Annotated[Count | str, OrText()]
Tags = Annotated[tuple[Name, ...], at_most(10)]
Limit = Annotated[Period, AnySpelling(fight="combat")]


class When(Input):
    """What must hold for an effect to count. Every field that is given must."""

    attack: Annotated[AttackKind, AnySpelling()] | None = None
    """The kind of attack."""
    weapon: Name | None = None
    """The id or name of the weapon used."""
    critical: Flag | None = None
    """Whether the hit is critical."""
    self_below: Percentage | None = None
    """Its owner has less than this percentage of full health."""
    other_below: Percentage | None = None
    """The other combatant has less than this percentage of full health."""
    self_has: Name | None = None
    """A condition that its owner has."""
    other_has: Name | None = None
    """A condition that the other combatant has."""
    check: Name | None = None
    """The skill, attribute or ability that is rolled."""
    tags: Tags = ()
    """What else is true of the attack or check, from the catalog's `effect_tags`."""
    not_tags: Tags = ()
    """Tags of which none is true."""


class Affliction(Input):
    """A condition that an effect gives."""

    condition: Name
    """One of the game's, or any name of the table's own."""
    turns: Turns | None = None
    """How many of its bearer's turns it lasts. Left out, its usual length, or until it is cleared."""


class Outcome(Input):
    """What befalls someone."""

    when: When | None = None
    """What must hold."""
    heal: CountOrDice | None = None
    """Health to regain: a number, or dice."""
    harm: CountOrDice | None = None
    """Health to lose: a number, or dice. It is not a hit, and passes armor."""
    apply: Annotated[Affliction, or_just("condition", Affliction)] | None = None
    """A condition to give."""
    to: Annotated[Literal["self", "other"], AnySpelling(target="other")] = "self"
    """Whom it befalls: the effect's owner, or the other combatant."""


class Effect(Outcome):
    """One thing that an entry does: `add` or `bonus` on a number, or else `heal`, `harm` or `apply`."""

    on: Annotated[Trigger, AnySpelling(defence="defense")]
    """The number that it changes, or the moment at which it happens."""
    limit: Limit | None = None
    """It works once in each of these."""
    add: Annotated[Modifier | str, OrText()] | None = None
    """What it adds, in the game's own units: a whole number, or dice."""
    bonus: Annotated[int, Between(-10, 10)] | None = None
    """In PSYCHODRIVER, BONUS dice; negative for PENALTY."""


class UseEffect(Outcome):
    """What a use does to each combatant that it catches."""

    on: Annotated[Literal["hit"], AnySpelling(use="hit")] = "hit"
    """A use always reaches those that it catches."""
    to: Annotated[Literal["self", "other"], AnySpelling(target="other")] = "other"
    """Whom it befalls: each one caught, or the user."""


class ItemUse(Input):
    """How an item or a spell is used, as an action."""

    range: Annotated[int, Between(0, 100)] = 1
    """How many spaces it reaches. At 0 it is for its user alone."""
    radius: Annotated[int, Between(0, 10)] = 0
    """How many spaces it spreads. Where there is no grid, the GM says whom it catches."""
    effects: Annotated[tuple[UseEffect, ...], at_most(MOST_EFFECTS)]
    """What it does to whoever is caught."""
    limit: Limit | None = None
    """It can be used once in each of these."""
    consumed: Flag = False
    """Whether each use takes one copy of the item for good."""


Effects = Annotated[tuple[Effect, ...], at_most(MOST_EFFECTS)]


class Grant(Input):
    """A homebrew entry as a combatant carries it, so that no later step needs its pack."""

    id: Name
    """What parts and events call it."""
    name: Name
    """What players call it."""
    effects: Effects = ()
    """What it does by itself."""
    weapon: Name | None = None
    """The weapon whose attacks it serves, if it is on one."""
    use: ItemUse | None = None
    """How it is used."""
    copies: Count = 1
    """How many of it the combatant brought."""

    def __eq__(self, other: object) -> bool:
        """By its fields alone, since what it keeps below leads back to it."""
        return type(other) is Grant and all(vars(self)[n] == vars(other)[n] for n in self._names)

    @cached_property
    def compiled(self) -> dict[object, dict[Any, Any]]:
        """Where each game's `FeatureSet` keeps the hooks that it has made of the effects."""
        return {}

    @cached_property
    def faults(self) -> dict[int, list[tuple[str, str]]]:
        """The same for what is wrong with the effects, by the `id` of the game's vocabulary."""
        return {}

    @cached_property
    def last_table(self) -> list[Any]:
        """The same for the table last made of grants that begin with this one, after what went into it."""
        return []
