"""The part of a fight's state that every game has."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import Field, StringConstraints, WrapValidator

from rulewright.engine.access import GmOnly, Public, Secret
from rulewright.engine.character.model import FORMAT_VERSION, HouseRulesT, Version
from rulewright.engine.character.npc import TacticsSettings
from rulewright.engine.copying import Mutable
from rulewright.engine.features.effects import Grant, Period
from rulewright.engine.features.hooks import HookTable
from rulewright.engine.known_items import WRITTEN_ONCE, Known, parsed_once
from rulewright.model import Between, Count, Document, Flag, Input, Json, Meta, Name, at_most
from rulewright.spelling import fold, match

MOST_COMBATANTS = 100
MOST_ANSWERS = 300
MOST_CONDITIONS = 30
MOST_GRANTS = 300
LAST_STEP = 1_000_000_000
HIDDEN = "hidden"

UnitId = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Counter = Annotated[int, Between(0, LAST_STEP)]
StandingAnswers = Annotated[dict[Name, Name], at_most(50)]
UnitIds = Annotated[list[UnitId], at_most(MOST_COMBATANTS)]


def _read_grants(value: Any, parse: Callable[[Any], Any]) -> Any:
    """Many combatants have the same, such as a race's, and these then share what is compiled from them."""
    is_json = type(value) is list and value and type(value[0]) is dict
    return parsed_once(Grant, value, parse) if is_json else parse(value)


Grants = Annotated[tuple[Grant, ...], at_most(MOST_GRANTS), WrapValidator(_read_grants)]
HealthWord = Literal["unhurt", "hurt", "critical", "down"]


class BaseCombatant(Mutable):
    """What every game knows of someone in a fight. In an f-string it is its name."""

    id: Public[UnitId]
    """What actions and events call it."""
    name: Public[Name | None] = None
    """What text calls it. Null is its id."""
    side: Public[UnitId]
    """Those on the same side are allies, and all others are hostile."""
    status: Public[str] = "active"
    """Whether it can act."""
    revealed: Public[Flag] = False
    """Whether everyone may know its numbers."""
    conditions: Public[Annotated[tuple[Name, ...], at_most(MOST_CONDITIONS)]] = ()
    """Those that its game keeps nowhere else, such as the table's own."""
    condition_turns: Secret[Annotated[dict[Name, Count], at_most(MOST_CONDITIONS)]] = Field(
        default_factory=dict
    )
    """The turns left of those that run out."""
    grants: Secret[Grants] = ()
    """Its homebrew."""
    spent: Secret[Annotated[dict[Name, Period], at_most(10_000)]] = Field(default_factory=dict)
    """The limited effects that it has used, each with the period whose end allows it again."""
    consumed: Secret[Annotated[dict[Name, Count], at_most(MOST_GRANTS)]] = Field(default_factory=dict)
    """How many copies of each homebrew item it has used up."""
    answers: Secret[StandingAnswers] = Field(default_factory=dict)
    """Standing answers by feature, given in its place whenever they are on offer."""
    tactics: GmOnly[TacticsSettings | None] = None
    """How it fights when it plays itself."""
    meta: GmOnly[Meta | None] = None
    """The caller's own data, carried unchanged."""
    character: GmOnly[Json | None] = None
    """The character as it entered, which `combat/end` hands back. The fight itself does not read it."""

    def __str__(self) -> str:
        return self.name or self.id

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def hidden(self) -> bool:
        return HIDDEN in self.conditions

    def hidden_from(self, other: "BaseCombatant") -> bool:
        """Whether the other's side does not know that it is there."""
        return self.side != other.side and self.hidden

    @property
    @abstractmethod
    def health(self) -> tuple[int, int]:
        """What is left of its main pool, and the whole of it."""

    @property
    @abstractmethod
    def hooks(self) -> HookTable:
        """`FEATURES.table(...)` of its features and its `grants`."""

    @property
    def health_word(self) -> HealthWord:
        """All that another side knows of its health."""
        left, full = self.health
        if self.status != "active":
            return "down"
        return "unhurt" if left >= full else "critical" if self.is_critical() else "hurt"

    def is_critical(self) -> bool:
        left, full = self.health
        return left * 4 <= full

    def has(self, condition: str) -> bool:
        return fold(condition) == self.status or match(condition, self.conditions) is not None

    def shown_conditions(self) -> list[str]:
        """Those that anyone can see."""
        return list(self.conditions)

    def in_hand(self) -> list[str]:
        """The names of the weapons that anyone can see it hold."""
        return []


class Decision(Input):
    """A question that has been answered."""

    actor: UnitId
    """Who answered."""
    feature: Name
    """What asked."""
    choice: Name
    """The answer."""


class Paused(Input):
    """What it takes to run an interrupted action again, up to its question and beyond. Leave it as it is."""

    before: Json
    """The fields that the action has changed so far, with their earlier values."""
    action: Json | None = None
    """The action; null for the opening of the fight."""
    answers: Annotated[list[Decision], at_most(MOST_ANSWERS)] = Field(default_factory=list)
    """The answers so far, automatic ones too."""
    faces: Annotated[list[Annotated[int, Between(-1, 1_000)]], at_most(100_000)] = Field(default_factory=list)
    """The dice that have fallen so far."""
    events_sent: Counter = 0
    """How many of the action's events the caller already has."""


UnitT = TypeVar("UnitT", bound=BaseCombatant)


class BaseState(Mutable, Document, Generic[UnitT, HouseRulesT]):
    """All that the next call needs."""

    version: GmOnly[Version] = FORMAT_VERSION
    """The format that the state was saved in."""
    rules_revision: GmOnly[Counter] = 1
    """The revision of the rules that last changed it."""
    round: Public[Counter]
    """The round, from 1."""
    turn: Public[UnitId]
    """Whose turn it is."""
    step: GmOnly[Counter]
    """How many steps the fight has had. It picks the seed's stream for the next."""
    order: Public[UnitIds]
    """This round's turn order."""
    fixed_order: GmOnly[Flag] = False
    """Whether the order holds for every round."""
    combatants: Public[Annotated[list[Annotated[UnitT, Known()]], at_most(MOST_COMBATANTS), WRITTEN_ONCE]]
    """Everyone in the fight."""
    house_rules: GmOnly[HouseRulesT] = Field(default_factory=dict, validate_default=True)
    """What this table plays differently."""
    paused: GmOnly[Paused | None] = None
    """Set while a question waits for its answer."""


StateT = TypeVar("StateT", bound=BaseState[Any, Any])
