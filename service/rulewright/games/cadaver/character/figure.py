"""A character compiled into the numbers that rolls and fights need."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from rulewright.engine.access import Secret
from rulewright.engine.catalog import Index
from rulewright.engine.character.custom import MOST_ENTRIES
from rulewright.engine.combat.state import Grants
from rulewright.engine.copying import Mutable
from rulewright.engine.features.effects import AttackKind
from rulewright.engine.features.evaluate import Circumstances
from rulewright.engine.features.hooks import HookTable
from rulewright.engine.ledger import Part, part, total
from rulewright.games.cadaver.character.formulas import lethal_rads, mutation_threshold, status_for
from rulewright.games.cadaver.character.model import MOST_HELD, Wear
from rulewright.games.cadaver.content.catalog import BODY, FEATURES, SKILLS, WEAPONS
from rulewright.games.cadaver.content.custom_picks import CustomSkill
from rulewright.games.cadaver.content.entries import Armor, Drug, Skill, Weapon
from rulewright.games.cadaver.content.terms import (
    LARGEST,
    MOST_RANKS,
    REFILLED,
    STATS,
    RefilledId,
    Side,
    Signed,
    StatusId,
    qualified,
)
from rulewright.games.cadaver.features.hooks import DAMAGE_DIE, INJURY, RUSH, RUSH_BEGINS, WIELDING
from rulewright.model import Amount, Between, Flag, Name, at_most
from rulewright.spelling import slug

StatTable = Annotated[dict[Name, Signed], at_most(len(STATS))]
MOST_CUSTOM_SKILLS = 20_000
MOST_SOURCES = 600
"""More than all the perks, traits and items that a character has room for."""

_FLAGS = ("crippled", "broken", "injury_penalty", "listless", "mutation_risk", "rush")


class Figure(Wear, Mutable):
    """Someone's numbers, and how they are now."""

    life_points: Secret[Signed]
    """Life Points left."""
    max_life_points: Secret[Annotated[int, Between(1, LARGEST)]]
    """Full Life Points."""
    endurance: Secret[Amount]
    """Endurance left."""
    max_endurance: Secret[Amount]
    """Full Endurance."""
    essence: Secret[Amount]
    """Essence left."""
    max_essence: Secret[Amount]
    """Full Essence."""
    spare_reloads: Secret[Amount] = 0
    """Spare reloads left."""
    max_spare_reloads: Secret[Amount] = 0
    """The spare reloads carried when fully stocked."""
    listless: Secret[Flag] = False
    """Whether its Essence has run out."""
    mutation_risk: Secret[Flag] = False
    """Whether it carries enough rads to mutate."""
    rush: Secret[Flag] = False
    """Whether an Adrenaline Rush is on."""
    stats: Secret[StatTable]
    """Attributes and bonuses as they are now, named as in `modifiers`. Any left out is 0."""
    lasting: Secret[StatTable]
    """The attributes and flat bonuses before rads and drugs, from which their effects are worked out."""
    skills: Secret[Annotated[dict[Name, Signed], at_most(6 * MOST_SOURCES)]] = Field(default_factory=dict)
    """The level of each trained skill, such as `guns:handgun`, before `stats.all_skills`."""
    features: Secret[Annotated[dict[Name, Annotated[int, Between(1, MOST_RANKS)]], at_most(1_000)]] = Field(
        default_factory=dict
    )
    """The ranks of each perk and trait."""
    main_hand: Secret[Side] = "right"
    """Which hand is the main one."""
    weapons: Secret[Annotated[dict[Name, Name], at_most(MOST_HELD)]] = Field(default_factory=dict)
    """Each weapon's id in attacks, with the id of its catalog or custom entry."""
    custom_weapons: Secret[Annotated[tuple[Weapon, ...], at_most(MOST_HELD)]] = ()
    """The weapons that the catalog lacks."""
    custom_skills: Secret[Annotated[tuple[CustomSkill, ...], at_most(MOST_CUSTOM_SKILLS)]] = ()
    """The skills that the catalog lacks."""
    armor: Secret[Annotated[tuple[Armor, ...], at_most(MOST_SOURCES)]] = ()
    """Its layers of armor."""
    drugs: Secret[Annotated[tuple[Drug, ...], at_most(MOST_ENTRIES + MOST_HELD)]] = ()
    """The drugs that it could be given."""
    grants: Secret[Grants] = ()
    """Its homebrew."""

    @cached_property
    def hooks(self) -> HookTable:
        """Kept, and shared with its copies, since no rule changes `features` or `grants`."""
        return FEATURES.table(tuple(self.features), self.grants)

    @property
    def health(self) -> tuple[int, int]:
        return self.life_points, self.max_life_points

    def has(self, condition: str) -> bool:
        """For effects: its status, a flag such as `listless`, a drug at work, or a condition."""
        id = slug(condition)
        if id in ("drug", "withdrawal"):
            return ("effect" if id == "drug" else id) in self.doses.values()
        return (
            id == self.status or self.doses.get(id) == "effect" or (id in _FLAGS and bool(getattr(self, id)))
        )

    def known_skills(self) -> Index[Skill]:
        return SKILLS.plus([each.listed for each in self.custom_skills]) if self.custom_skills else SKILLS

    def stat(self, name: str) -> int:
        return self.stats.get(name, 0)

    def full(self, pool: RefilledId) -> int:
        most: int = getattr(self, REFILLED[pool])
        return most

    def lost(self, pool: RefilledId) -> int:
        """All the damage that a pool has taken, or all that was spent from it."""
        left: int = getattr(self, pool)
        return self.full(pool) - left + self.excess_damage.get(pool, 0)

    def resize(self, pool: RefilledId, full: int) -> None:
        """Changes a maximum, and keeps the damage taken. That alone never kills or knocks out."""
        left = full - self.lost(pool)
        lowest = min(full, 1) if self.status == "active" and pool in ("life_points", "endurance") else 0
        if self.status == "dead" and pool == "life_points":
            lowest = -LARGEST
        setattr(self, REFILLED[pool], full)
        setattr(self, pool, max(left, lowest))
        self._set_excess(pool, lowest - left)

    def refill(self, pool: RefilledId, amount: int) -> int:
        """Gives back up to `amount`, and says how much that was."""
        amount, excess = min(amount, self.lost(pool), LARGEST), self.excess_damage.get(pool, 0)
        setattr(self, pool, getattr(self, pool) + max(amount - excess, 0))
        self._set_excess(pool, excess - amount)
        return amount

    def _set_excess(self, pool: RefilledId, amount: int) -> None:
        if amount > 0:
            self.excess_damage[pool] = min(amount, LARGEST)
        else:
            self.excess_damage.pop(pool, None)

    def saved_pools(self) -> dict[str, int | None]:
        """For a `Condition`. What is full is left out, so that it stays full when the character grows."""
        return {pool: None if (left := getattr(self, pool)) == self.full(pool) else left for pool in REFILLED}

    def attribute_parts(self, name: str) -> list[Part]:
        rush = RUSH.parts(self.hooks, name) if self.rush else []
        return [part(name, self.stats.get(name, 0)), *rush]

    def attribute(self, name: str) -> int:
        return total(self.attribute_parts(name)) if self.rush else self.stats.get(name, 0)

    def level(self, skill: str) -> int:
        return self.skills.get(skill, 0) + self.stats.get("all_skills", 0)

    def injury_parts(self) -> list[Part]:
        penalty = -abs(self.injury_penalty)
        return [part("injury", penalty), *INJURY.parts(self.hooks, penalty)] if penalty else []

    def weapon(self, held: str) -> Weapon:
        id = self.weapons[held]
        for weapon in self.custom_weapons:
            if weapon.id == id:
                return weapon
        return WEAPONS[id]

    def sound_hands(self) -> list[str]:
        """Which of `main` and `off` can hold a weapon."""
        if not self.crippled:
            return ["main", "off"]
        sides = {"main": self.main_hand, "off": "left" if self.main_hand == "right" else "right"}
        return [
            hand for hand, side in sides.items() if {f"{side}_arm", f"{side}_hand"}.isdisjoint(self.crippled)
        ]

    def to_hit_parts(self, weapon: Weapon, off_hand: bool) -> list[Part]:
        """All that an attack adds beyond its skill and attribute, whoever the target is."""
        parts = WIELDING.parts(self.hooks, weapon, off_hand)
        return [*parts, part("to_hit", self.stats["to_hit"])] if "to_hit" in self.stats else parts

    def die_bonus(self, weapon: Weapon) -> int:
        hooks = self.hooks
        return weapon.plus + (
            total(DAMAGE_DIE.parts(hooks, self.features, weapon)) if DAMAGE_DIE in hooks else 0
        )

    def multiplier(self, weapon: Weapon) -> int:
        base = self.attribute("strength") if weapon.multiplier is None else weapon.multiplier
        return max(base + weapon.strength_bonus, 0)

    def wounds_bring_rush(self) -> bool:
        limb = any(BODY[location].limb for location in self.crippled)
        return RUSH_BEGINS.first(self.hooks, self.life_points, self.max_life_points, limb) is not None

    def due_status(self) -> StatusId:
        irradiated = self.rads > 0 and self.rads >= lethal_rads(self.lasting)
        return status_for(self.status, self.life_points, self.endurance, irradiated)

    def may_mutate(self) -> bool:
        threshold = mutation_threshold(self.lasting, self.hooks) if self.rads else None
        return threshold is not None and self.rads >= threshold


def skill_of(weapon: Weapon) -> str:
    return qualified(weapon.skill or "brawling", weapon.specialty)


def attribute_of(figure: Figure, weapon: Weapon) -> str:
    return figure.known_skills()[weapon.skill or "brawling"].attacks_with


def defense_bonus(skill_and_dexterity: int) -> int:
    """What a dodge or a parry adds to the target number."""
    return max(-(-skill_and_dexterity // 2), 0)


def attacking(figure: Figure, held: str, weapon: Weapon) -> Circumstances:
    """What effects may ask about an attack, before it has a target."""
    kind: AttackKind = "melee" if weapon.melee else "ranged"
    return Circumstances(figure, attack=kind, weapon=(held, weapon.id, weapon.name), tags=weapon.tags)
