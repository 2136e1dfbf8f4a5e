"""The state of a PSYCHODRIVER fight. A character is compiled into these numbers once, as it enters."""

from functools import lru_cache
from operator import not_
from typing import Annotated

from pydantic import Field

from rulewright.engine.access import GmOnly, Public, Secret
from rulewright.engine.combat.state import HIDDEN, MOST_COMBATANTS, BaseCombatant, BaseState, UnitId
from rulewright.engine.features.effects import Period
from rulewright.engine.features.hooks import HookTable
from rulewright.games.psychodriver.combat.ground.grid import Body, Map, Space
from rulewright.games.psychodriver.content.catalog import FEATURES, STATUSES
from rulewright.games.psychodriver.content.entries import Until, WeaponKind, WeaponSize
from rulewright.games.psychodriver.content.house_rules import HouseRules
from rulewright.games.psychodriver.content.terms import BodySize, FireMode, Status, Tally, critical_hp
from rulewright.model import Amount, Between, Count, Flag, Input, Json, Name, at_most
from rulewright.spelling import fold, match

MOST_WEAPONS = 200
MOST_TRAUMAS = 50
MOST_DEEDS = 10

Number = Annotated[int, Between(-1_000_000, 1_000_000)]
Numbers = Annotated[dict[Name, Number], at_most(200)]
Ids = Annotated[tuple[Name, ...], at_most(200)]
Fields = Annotated[Json, at_most(50)]


class Reach(Input):
    """The numbers that always apply to one way of attacking."""

    range: Amount
    """How many spaces it reaches."""
    to_hit: Numbers = Field(default_factory=dict)
    """What is added to the roll, by source."""
    damage: Numbers
    """The damage, by source."""


class Armament(Reach):
    """A weapon in its owner's hands."""

    id: Name
    """What actions call it."""
    name: Name
    """What players call it."""
    size: WeaponSize | None = None
    """It sets the attack's cost and the grip."""
    kind: WeaponKind
    """Whether it is a gun or a melee weapon."""
    traits: Ids = ()
    """The ids of its traits."""
    thrown: Reach | None = None
    """Its numbers when thrown, if it can be."""
    loading: Count | None = None
    """Shots between reloads."""
    blast_radius: Count | None = None
    """How many spaces its blast spreads."""
    integrated: Flag = False
    """Whether it is part of the body, and so always at hand."""


class Faculties(Input):
    """What differs between the two minds of a Co-Pilot."""

    stats: Secret[Numbers] = Field(default_factory=dict)
    """Its Brawn, Precision, Swiftness and sides of personality. Those left out are 0."""
    weapons: Secret[Annotated[tuple[Armament, ...], at_most(MOST_WEAPONS)]] = ()
    """Every weapon that it owns."""


class Effect(Input):
    """A TRAUMA, a status or a boost that lasts beyond one action."""

    id: Name
    """Which one it is, such as `prone`."""
    until: Until = "cleared"
    """It ends after `turns` of its bearer, at its source's next turn, with the round, on a move, or never."""
    turns: Count = 1
    """The turns left, the current one included."""
    amount: Count = 1
    """The uses, points or rounds left in it."""
    source: UnitId | None = None
    """Who caused it."""
    target: UnitId | None = None
    """Whom a mark is on."""
    weapon: Name | None = None
    """The weapon that a mark was made with."""
    mode: FireMode | None = None
    """How a mark's weapon will be used."""
    copilot: Flag = False
    """Whether a second mind made the mark."""


class Objective(Input):
    """What Not For Honor is about."""

    text: Name | None = None
    """The objective in words."""
    at: Space | None = None
    """A space. Moving closer to it serves the objective."""
    target: UnitId | None = None
    """A combatant. Moving closer to it, or acting on it, serves the objective."""


class Given(Input):
    """An effect as an action left it."""

    id: Name
    """Which one it is."""
    amount: Count = 1
    """Its uses or points."""
    source: UnitId | None = None
    """Who caused it."""


def _is_none(value: object) -> bool:
    return value is None


class Change(Input):
    """What one action did to one combatant. A round holds many, so most empty fields are left out."""

    id: UnitId
    """Whom it was done to."""
    lost_hp: Annotated[int, Between(-2_000_000, 2_000_000)] = 0
    """The HP lost, with overkill; negative for healing."""
    moved_from: Space | None = Field(default=None, exclude_if=_is_none)
    """Where it stood, if it moved."""
    lost: Annotated[tuple[Effect, ...], at_most(50)] = ()
    """The effects that ended or changed, as they were."""
    given: Annotated[tuple[Given, ...], at_most(50)] = Field(default=(), exclude_if=not_)
    """The effects that began or changed, as the action left them."""
    was: Fields = Field(default_factory=dict, exclude_if=not_)
    """Every other field that changed, as it was. Of a mapping, only the entries that changed."""
    became: Fields = Field(default_factory=dict, exclude_if=not_)
    """The same fields, as the action left them."""
    turns_since: Count = Field(default=0, exclude_if=not_)
    """How many of the combatant's turns have ended since, which shorten the effects in `lost`."""
    gained: Ids = ()
    """From rules revision 1: the effects that it gained."""
    dropped: Ids = ()
    """From rules revision 1: the weapons that left its hands."""
    worn: Tally = Field(default_factory=dict)
    """From rules revision 1: the integrity that each of its shields lost."""


class Deed(Input):
    """An action of this round, as Yesterday's Gaze would undo it."""

    label: Annotated[str, at_most(1_000)]
    """What was done."""
    type: Name | None = Field(default=None, exclude_if=_is_none)
    """The type of the action."""
    target: UnitId | None = Field(default=None, exclude_if=_is_none)
    """Whom it was aimed at."""
    changes: Annotated[tuple[Change, ...], at_most(MOST_COMBATANTS)] = ()
    """What came of it."""
    laid: Map | None = Field(default=None, exclude_if=_is_none)
    """The terrain that it added."""
    lifted: Map | None = Field(default=None, exclude_if=_is_none)
    """The terrain that it took away."""
    narrated: Flag = Field(default=False, exclude_if=not_)
    """Whether it also did something that the state does not hold, such as a move with no grid."""
    unseen: Flag = Field(default=False, exclude_if=not_)
    """Whether its maker was hidden throughout, so that only its own side knows of it."""

    def after_turn_of(self, id: str) -> "Deed":
        for each in self.changes:
            if each.id == id and each.lost:
                break
        else:
            return self
        changes = tuple(
            each.model_copy(update={"turns_since": min(each.turns_since + 1, 100)})
            if each.lost and each.id == id
            else each
            for each in self.changes
        )
        return self.model_copy(update={"changes": changes})


class Supplies(Input):
    """Counts by item or weapon."""

    charges: Tally = Field(default_factory=dict)
    """Of limited items."""
    ammo: Tally = Field(default_factory=dict)
    """Of weapons that count their rounds."""
    integrity: Tally = Field(default_factory=dict)
    """Of shields."""


@lru_cache(maxsize=4096)
def _body_at(position: Space, size: int) -> Body:
    return Body(position[0], position[1], size)


class Unit(Faculties, BaseCombatant):
    """Someone in the fight."""

    status: Public[Status] = "active"
    """Whether it is up, Dreaming or dead."""
    hp: Secret[Amount]
    """Its current HP."""
    max_hp: Secret[Annotated[int, Between(1, 1_000_000)]]
    """Its maximum HP."""
    critical: Secret[Flag] = False
    """Whether it is in Critical Condition. It follows from `hp`."""
    overkill: Secret[Amount] = 0
    """The damage that it has taken past 0 HP."""
    strain: Secret[Amount]
    """The strain that it has left to spend."""
    max_strain: Secret[Amount]
    """Its maximum strain."""
    action_points: Secret[Count] = 0
    """What it has left to spend this turn."""
    movement: Secret[Amount] = 0
    """What is left of the Run or Sprint that it declared this turn."""
    position: Public[Space | None] = None
    """Its space, or the lowest x and y of a BIG one. Null in a fight with no grid."""
    dodge: Secret[Amount]
    """What an attack must roll."""
    psi_defense: Secret[Amount]
    """What a psi attack must roll."""
    armor: Secret[Amount]
    """What comes off each hit."""
    speed: Secret[Amount]
    """The spaces in a Run."""
    psi_to_hit: Secret[Numbers] = Field(default_factory=dict)
    """What is added to its psi attacks, by source."""
    size: Public[BodySize] = 1
    """Spaces along its side. From 2 it is BIG."""
    doll: Secret[Flag] = False
    """Whether it is Dreaming at 0 HP. Anyone else is dead."""
    organic: Secret[Flag] = True
    """Whether it is organic."""
    vehicle: Public[Flag] = False
    """Whether it is a vehicle."""
    hands: Secret[Amount] = 2
    """Its arms that can hold a weapon."""
    support_arms: Secret[Amount] = 0
    """Its limbs that can only brace one."""
    features: Secret[Ids] = ()
    """Its talents, mods, powers and items from the catalog."""
    custom_features: Secret[Ids] = ()
    """Its talents, mods and items of the table's own."""
    copilot: Secret[Faculties | None] = None
    """The second mind of a Co-Pilot."""
    held: Secret[Annotated[list[Name], at_most(MOST_WEAPONS)]] = Field(default_factory=list)
    """The weapons in its hands, the last used first."""
    dropped: Secret[Annotated[dict[Name, Space | None], at_most(MOST_WEAPONS)]] = Field(default_factory=dict)
    """Where each of its thrown or knocked away weapons lies."""
    taken: Secret[Ids] = ()
    """Those of its weapons that others picked up while it was down."""
    borrowed: Secret[Annotated[dict[Name, tuple[UnitId, Name]], at_most(MOST_WEAPONS)]] = Field(
        default_factory=dict
    )
    """For each weapon that it took from the fallen, whose it is, and its id there."""
    attack_bonuses: Secret[Annotated[tuple[tuple[Name, Name, Number], ...], at_most(2_000)]] = ()
    """The source, modifier and amount of each custom bonus that would serve a weapon that it picked up."""
    carried: GmOnly[Annotated[tuple[tuple[Name, Name | Json], ...], at_most(200)]] = ()
    """Each copy of an NPC's gear: its id, and the item as loot. Empty where its other fields tell it all."""
    fresh: GmOnly[Supplies | None] = None
    """What a Doll has when nothing is used, and its `condition` need not say."""
    fired: Secret[Tally] = Field(default_factory=dict)
    """Shots since the last reload, by weapon."""
    ammo: Secret[Tally] = Field(default_factory=dict)
    """The rounds left for each weapon that counts them."""
    integrity: Secret[Tally] = Field(default_factory=dict)
    """The health left in each shield."""
    charges: Secret[Tally] = Field(default_factory=dict)
    """What is left of each limited item."""
    second_attack: Secret[Name | None] = None
    """The SMALL weapon whose attack has paid for a second one this turn."""
    used: Secret[Annotated[dict[Annotated[str, at_most(400)], Period], at_most(1_000)]] = Field(
        default_factory=dict
    )
    """What it cannot do again, and the period whose end allows it. A trait is listed as `trait:weapon`."""
    effects: Secret[Annotated[list[Effect], at_most(50)]] = Field(default_factory=list)
    """What is affecting it."""
    traumas: Secret[Annotated[list[Name], at_most(MOST_TRAUMAS)]] = Field(default_factory=list)
    """The GM's own TRAUMAs, which outlast the fight."""
    style: Secret[Count] = 0
    """Its STYLE tokens."""
    offer_style: Secret[Flag] = False
    """Whether it is offered a STYLE token against each enemy roll that succeeds."""
    target: Secret[UnitId | None] = None
    """Its target for Target Acquired."""
    objective: Secret[Objective | None] = None
    """Its objective for Not For Honor."""
    deeds: GmOnly[Annotated[list[Deed], at_most(MOST_DEEDS)]] = Field(default_factory=list)
    """Its latest actions of this round. They are kept only while someone has Yesterday's Gaze."""

    @property
    def body(self) -> Body:
        return _body_at(self.position, self.size)

    def effect(self, id: str) -> Effect | None:
        for effect in self.effects:
            if effect.id == id:
                return effect
        return None

    def deeds_known_to(self, other: "Unit") -> list[Deed]:
        return [each for each in self.deeds if not each.unseen or self.side == other.side]

    def at_hand(self) -> list[Armament]:
        """The weapons that it holds, and then those built into it."""
        held = [weapon for id in self.held for weapon in self.weapons if weapon.id == id]
        return held + [weapon for weapon in self.weapons if weapon.integrated]

    @property
    def hooks(self) -> HookTable:
        return self.hooks_with(()) if self.effects else FEATURES.table(self.features, self.grants)

    def hooks_with(self, more: tuple[str, ...]) -> HookTable:
        """Those of its features, statuses and homebrew, and of more, such as a weapon's traits."""
        ids = self.features
        for effect in self.effects:
            ids += (effect.id,)
        return FEATURES.table(ids + more, self.grants)

    def guard_hooks(self) -> HookTable:
        """With the traits of all that it has at hand."""
        held = self.held
        traits: tuple[str, ...] = ()
        for weapon in self.weapons:
            if weapon.id in held or weapon.integrated:
                traits += weapon.traits
        return self.hooks_with(traits)

    @property
    def health(self) -> tuple[int, int]:
        return self.hp, self.max_hp

    @property
    def hidden(self) -> bool:
        return bool(self.effects) and self.effect(HIDDEN) is not None

    def is_critical(self) -> bool:
        return self.hp <= critical_hp(self.max_hp)

    def has(self, condition: str) -> bool:
        if kind := STATUSES.find(condition):
            return self.effect(kind.id) is not None
        if fold(condition) == "critical":
            return self.is_critical()
        return super().has(condition) or match(condition, self.traumas) is not None

    def shown_conditions(self) -> list[str]:
        return [
            *(each.id for each in self.effects if STATUSES[each.id].shows),
            *self.traumas,
            *self.conditions,
        ]

    def in_hand(self) -> list[str]:
        return [weapon.name for weapon in self.at_hand() if not weapon.integrated]


class State(BaseState[Unit, HouseRules]):
    """All that the next call needs."""

    map: Public[Map] = Field(default_factory=Map)
    """The ground, with whatever has been built or thrown on it."""
    extra_turn: GmOnly[Flag] = False
    """Whether this is an additional turn, after the round's last."""
