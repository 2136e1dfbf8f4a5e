"""An attack on one target: as it waits its turn, and while it is worked out."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from rulewright.engine.combat.state import HIDDEN
from rulewright.engine.features.evaluate import Circumstances
from rulewright.engine.features.hooks import HookTable
from rulewright.engine.ledger import Part
from rulewright.games.psychodriver.combat.state import Armament, Unit
from rulewright.games.psychodriver.content.catalog import FEATURES, lifted_by
from rulewright.games.psychodriver.content.entries import Liftable
from rulewright.games.psychodriver.features.hooks import MODES

if TYPE_CHECKING:
    from rulewright.games.psychodriver.combat.scene import Scene

Amounts = tuple[tuple[str, int], ...]


def as_parts(amounts: Amounts) -> list[Part]:
    return [{"source": source, "amount": amount} for source, amount in amounts] if amounts else []


class Roll(NamedTuple):
    total: int
    forced: bool | None = None
    """The result that a STYLE token gave it."""

    def beats(self, number: int) -> bool:
        return self.total >= number if self.forced is None else self.forced


@dataclass(slots=True, unsafe_hash=True)
class Strike:
    """It names units by id and can be hashed, so that odds can tell when two paths have met.

    Once queued it is never changed. It is not frozen, which would make it five times dearer to build.
    """

    attacker: str
    target: str
    source: str
    """The id of the weapon, item, power or rule."""
    kind: Literal["melee", "ranged", "psi", "other"] = "other"
    to_hit: Amounts | None = None
    """None if there is no roll, and it always hits."""
    dice: Amounts = ()
    """BONUS dice, and PENALTY as negative, for this one roll."""
    stated: Amounts = ()
    """The GM's dice, which free attacks keep."""
    damage: Amounts | None = None
    damage_die: int = 0
    miss_damage: int = 0
    pierces: bool = False
    area: bool = False
    """Whether its target is only caught in it, and not aimed at."""
    on_hit: Callable[["LiveStrike"], None] | None = None
    shared_with: tuple[str, ...] = ()
    """The others against whom its roll counts."""
    roll: Roll | None = None
    """A roll that has been made already."""

    weapon: Armament | None = field(default=None, compare=False)
    mode: str | None = None
    hands: int = 1
    granted_by: str | None = None
    """The feature that gave a free attack; None for the attack that was paid for."""
    origin: str = ""
    """Tells one initial attack from its maker's others in the action. What follows from it keeps this."""
    follows: bool = False
    """Whether an earlier strike earned it, in which case it goes to its one target."""
    string: int = 1
    """Its place in a Combo."""
    hit: bool = False
    critical: bool = False

    def but(self, **changes: Any) -> "Strike":
        """`replace`, several times quicker."""
        twin = Strike(*_fields_of(self))
        for name, value in changes.items():
            setattr(twin, name, value)
        return twin


_fields_of = attrgetter(*(each.name for each in fields(Strike)))


class Queued(NamedTuple):
    """A piece of an action that is still to come."""

    run: Callable[["Scene", Strike], None]
    strike: Strike


@dataclass(slots=True)
class LiveStrike:
    """A strike while it is worked out."""

    scene: "Scene"
    strike: Strike
    attacker: Unit
    target: Unit
    victim: Unit
    """Who takes it, which is the target unless another steps in."""
    hooks: HookTable
    """The attacker's, with those of the weapon's traits."""
    hit: bool = True
    critical: bool = False
    degrees: int = 0
    """For a shot or a psi attack, each whole 2 by which the roll was above its target number."""

    @property
    def shot(self) -> bool:
        """Whether it is a ranged attack with a weapon."""
        return self.strike.kind == "ranged" and self.strike.weapon is not None

    @property
    def is_blind(self) -> bool:
        """Whether an area has caught an enemy whom the attacker does not know of."""
        return self.target.hidden_from(self.attacker)

    def lifts(self, rule: Liftable) -> str | None:
        """The attacker's feature, or the weapon's trait, that sets this general rule aside."""
        weapon = self.strike.weapon
        return lifted_by(rule, self.attacker.features + (weapon.traits if weapon else ()))

    def circumstances(self, defender: Unit | None = None) -> Circumstances:
        """For the attacker's effects, or for those of the one who defends."""
        strike, weapon = self.strike, self.strike.weapon
        other = self.attacker if defender else self.victim
        tags = (
            strike.kind,
            strike.mode,
            weapon and weapon.size,
            strike.area and "area",
            strike.granted_by and "free",
            other.size > 1 and "big",
            other.vehicle and "vehicle",
            not other.organic and "inorganic",
        )
        return Circumstances(
            owner=defender or self.attacker,
            other=other,
            dice=self.scene.dice,
            fight=self.scene,
            attack=strike.kind if strike.kind == "melee" or strike.kind == "ranged" else None,
            weapon=(weapon.id, weapon.name) if weapon else (strike.source,),
            critical=self.critical,
            tags=[tag for tag in tags if isinstance(tag, str)],
            ambusher=self.attacker if (self.attacker.id, HIDDEN) in self.scene.marks else None,
        )


class DamageSource(NamedTuple):
    """Where some damage comes from, and what may stop it."""

    actor: str | None
    feature: str | None = None
    weapon: str | None = None
    pierced_by: str | None = None
    """What lets it ignore Armor."""
    psychic: bool = False
    attack: bool = False
    faces: tuple[int, ...] = ()


class Mode(NamedTuple):
    """A way to use a weapon that has the trait."""

    trait: str
    label: str
    cost: Callable[["Scene", int], int] = lambda scene, usual: usual
    rolls: Callable[["Scene"], bool] = lambda scene: True
    catches_others: bool = False
    usual: bool = False
    """Whether an attack that names no mode uses it."""


def modes_of(weapon: Armament) -> dict[str, Mode]:
    return {
        name: mode
        for _, modes in MODES.results(FEATURES.table(weapon.traits))
        for name, mode in modes.items()
    }
