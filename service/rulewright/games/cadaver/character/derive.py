"""From a build to its numbers, with the source of every point."""

from itertools import product
from typing import Any, TypeVar, cast

from rulewright.engine.copying import variant
from rulewright.engine.ledger import Ledger, Line, Part, part, total
from rulewright.games.cadaver.character.build import UNHURT, Build, Makeup
from rulewright.games.cadaver.character.figure import Figure, attacking, attribute_of, defense_bonus, skill_of
from rulewright.games.cadaver.character.formulas import (
    finish,
    floor_attributes,
    lethal_rads,
    mutation_threshold,
    radiation_losses,
    totals,
)
from rulewright.games.cadaver.character.sheet import (
    ItemKind,
    Sheet,
    SheetCondition,
    SheetCurrent,
    SheetFeature,
    SheetItem,
    SheetSkill,
    SheetWeapon,
)
from rulewright.games.cadaver.content.catalog import BODY, FEATURES, RULES_REVISION, WEAPONS
from rulewright.games.cadaver.content.custom import BOOK
from rulewright.games.cadaver.content.entries import (
    Armor,
    Augmentation,
    Drug,
    Gear,
    PerkOrTrait,
    Weapon,
    WornArmor,
    title,
)
from rulewright.games.cadaver.content.terms import ATTRIBUTES, LARGEST, REFILLED
from rulewright.games.cadaver.features.hooks import ALL_SKILLS, DAMAGE_PERCENT, TO_HIT

FigureT = TypeVar("FigureT", bound=Figure)

_BLANK = Figure.model_construct()


def armor_layers(build: Makeup) -> list[tuple[PerkOrTrait | Gear, Armor]]:
    layers: list[tuple[PerkOrTrait | Gear, Armor]] = []
    for source, _ in build.sources():
        if type(source) is WornArmor:
            layers.append((source, Armor(**{name: getattr(source, name) for name in Armor.model_fields})))
        elif layer := vars(source).get("armor"):
            layers.append((source, layer))
    return layers


def lasting_ledger(build: Makeup, armored: bool = False) -> Ledger:
    ledger = Ledger()
    for attribute, points in build.picks.attributes.__dict__.items():
        ledger.add(attribute, "bought", points)
        if attribute in build.attribute_steps:
            ledger.add(attribute, "advances", len(build.attribute_steps[attribute]))
    ledger.add("spare_reloads", "base", build.house_rules.spare_reloads)
    for source, ranks in build.sources():
        if source.modifiers:
            for stat, amount in source.modifiers.amounts():
                ledger.add(stat, source.id, amount * ranks)
    armored = armored or any(isinstance(item, WornArmor) for item in build.belongings.in_use)
    for feature, amount in ALL_SKILLS.results(FEATURES.table(tuple(build.features())), armored):
        ledger.add("all_skills", feature, amount)
    floor_attributes(ledger)
    return ledger


def skill_parts(build: Makeup) -> list[tuple[str, str, int]]:
    """Each skill's own level, as its key with a source and an amount."""
    return [
        *[(key, "ranks", ranks) for key, ranks in build.ranks.items()],
        *[(key, "advances", len(paths)) for key, paths in build.skill_steps.items()],
        *build.skill_bonuses,
    ]


def skill_levels(build: Makeup) -> dict[str, int]:
    levels: dict[str, int] = {}
    for key, _, amount in skill_parts(build):
        levels[key] = levels.get(key, 0) + amount
    return (
        {key: max(-LARGEST, min(each, LARGEST)) for key, each in levels.items()}
        if build.skill_bonuses
        else levels
    )


class Totals:
    """A ledger of lasting numbers, finished. It does not hold its build, so that the build can hold it."""

    def __init__(self, build: Makeup, ledger: Ledger) -> None:
        self.ledger, self.lasting = ledger, totals(ledger)
        self.drugs, self.features = build.drugs(), build.features()
        finish(ledger, self.lasting, build.condition, self.drugs, FEATURES.table(tuple(self.features)))
        self.stats = totals(ledger)
        self.full = {pool: self.stats.pop(pool, 0) for pool in REFILLED}


class Numbers:
    def __init__(self, build: Makeup, totals: Totals) -> None:
        self._build, self._totals, self.full = build, totals, totals.full

    def figure(self, kind: type[FigureT], **more: Any) -> FigureT:
        return self._settled(kind(**self._fields(), **more))

    def _fields(self) -> dict[str, Any]:
        build = self._build
        weapons, fields = build.belongings.weapons, vars(build.condition).copy()
        del fields["stowed"]
        for pool, full in self.full.items():
            left = fields[pool]
            fields[REFILLED[pool]], fields[pool] = full, full if left is None else min(left, full)
        ammo, homebrew = fields["ammo"], build.content is not BOOK
        own = {w.id: w for w in weapons.values() if WEAPONS.find(w.id) is not w} if homebrew else {}
        fields.update(
            ammo={
                id: min(ammo.get(id, shots), shots) for id, each in weapons.items() if (shots := each.shots)
            },
            stats=self._totals.stats,
            lasting=self._totals.lasting,
            skills=skill_levels(build),
            features=self._totals.features,
            grants=tuple(build.grants()),
            main_hand=build.main_hand,
            custom_skills=build.content.custom_skills,
            weapons={id: weapon.id for id, weapon in weapons.items()},
            custom_weapons=tuple(own.values()),
            armor=tuple([layer for _, layer in armor_layers(build)]),
            drugs=tuple(self._totals.drugs),
            listless=fields["essence"] == 0,
        )
        return fields

    def _settled(self, figure: FigureT) -> FigureT:
        if self._build.condition is not UNHURT or not figure.endurance:
            figure.status, figure.mutation_risk = figure.due_status(), figure.may_mutate()
        return figure

    def _to_read(self) -> Figure:
        """It shares its lists with the build, so no rule may change it."""
        fields = self._fields()
        hooks = FEATURES.table(tuple(self._totals.features), fields["grants"])
        return self._settled(variant(_BLANK, **fields, hooks=hooks))

    def sheet(self) -> Sheet:
        assert isinstance(self._build, Build)
        return _sheet(self._build, self._to_read())

    def breakdown(self) -> list[Line]:
        return _breakdown(self._build, self._totals.ledger, self._to_read())


def derive(build: Build) -> Numbers:
    build.totals = build.totals or Totals(build, lasting_ledger(build))
    return Numbers(build, build.totals)


_KINDS: dict[type, ItemKind] = {
    Weapon: "weapon",
    WornArmor: "armor",
    Gear: "gear",
    Drug: "drug",
    Augmentation: "augmentation",
}
_PLAIN_STATS = ("all_skills", "initiative", "speed", "to_hit")


def _sheet(build: Build, figure: Figure) -> Sheet:
    stat = figure.stats.get
    lost = radiation_losses(figure.lasting, figure.rads, figure.radiation_ties)[0] if figure.rads else {}
    has, now = build.belongings, vars(figure)
    fields = {
        "rules_revision": RULES_REVISION,
        "name": build.character.name,
        "xp": build.character.xp,
        "gift_cards": build.character.gift_cards,
        "main_hand": figure.main_hand,
        "attributes": {name: stat(name, 0) for name in ATTRIBUTES},
        "skills": _skills(build, figure),
        "perks": [_feature(key, title(each.perk, key), each.ranks) for key, each in build.perks.items()],
        "traits": [_feature(id, trait.name, 1) for id, trait in build.traits.items()],
        **{name: stat(name, 0) for name in _PLAIN_STATS},
        **{str(pool): now[full] for pool, full in REFILLED.items()},
        "dodge_bonus": defense_bonus(total(_dodge_parts(figure))),
        "weapons": _weapons(build, figure),
        "armor": [
            {
                "id": source.id,
                "name": source.name,
                "value": _armor_value(a.die, a.multiplier, a.plus),
                "locations": a.locations,
            }
            for source, a in (armor_layers(build) if figure.armor else ())
        ],
        "items": [item.id for item in has.owned if type(item) is not Weapon],
        "inventory": _inventory(build),
        "conditions": _conditions(figure),
        "radiation": {
            "rads": figure.rads,
            "strength_lost": lost.get("strength", 0),
            "constitution_lost": lost.get("constitution", 0),
            "mutation_threshold": mutation_threshold(figure.lasting, figure.hooks),
            "mutation_risk": figure.mutation_risk,
            "lethal_rads": lethal_rads(figure.lasting),
        },
        "current": {name: now[name] for name in SheetCurrent.__annotations__},
    }
    return cast(Sheet, fields)


def _dodge_parts(figure: Figure) -> list[Part]:
    return [
        part("dodge", figure.level("dodge")),
        *figure.attribute_parts("dexterity"),
        *figure.injury_parts(),
    ]


def _skills(build: Build, figure: Figure) -> list[SheetSkill]:
    known, level, shown = build.content.skills, figure.level, list[SheetSkill]()
    for key in figure.skills:
        id, _, specialty = key.partition(":")
        name = title(known[id], key)
        shown.append(
            {"id": id, "full_id": key, "name": name, "specialty": specialty or None, "level": level(key)}
        )
    return shown


def _feature(key: str, name: str, ranks: int) -> SheetFeature:
    id, _, choice = key.partition(":")
    return {"id": id, "full_id": key, "name": name, "choice": choice or None, "ranks": ranks}


def _attack_extras(figure: Figure, held: str, weapon: Weapon) -> list[Part]:
    """What a plain attack adds beyond its attribute and its skill."""
    parts = figure.to_hit_parts(weapon, "main" not in figure.sound_hands()) + figure.injury_parts()
    hooks = figure.hooks
    return parts + TO_HIT.parts(hooks, attacking(figure, held, weapon)) if TO_HIT in hooks else parts


def _weapons(build: Build, figure: Figure) -> list[SheetWeapon]:
    known, hooks, now, shown = build.content.skills, figure.hooks, vars(figure), list[SheetWeapon]()
    for id, weapon in build.belongings.weapons.items():
        bonus, key, skill = figure.die_bonus(weapon), skill_of(weapon), known[weapon.skill or "brawling"]
        damage = f"(1d{weapon.die}{bonus:+})" if bonus else f"1d{weapon.die}"
        damage = f"{damage}*{figure.multiplier(weapon)}"
        if DAMAGE_PERCENT in hooks and (percent := total(DAMAGE_PERCENT.parts(hooks, weapon))):
            damage = f"floor({damage}*{100 + percent}/100)"
        to_hit = now["stats"].get(skill.attacks_with, 0) + figure.level(key)
        if extras := _attack_extras(figure, id, weapon):
            to_hit += total(extras)
        shown.append(
            {
                "id": id,
                "name": weapon.name,
                "skill": key,
                "skill_name": title(skill, key),
                "trained": bool(now["skills"].get(key)),
                "to_hit": to_hit,
                "damage": damage,
                "shots": weapon.shots,
                "loaded": now["ammo"].get(id),
                "broken": id in now["broken"],
                "used_up": id in now["used_up"],
            }
        )
    return shown


def _inventory(build: Build) -> list[SheetItem]:
    shown: dict[str, SheetItem] = {}
    stowed = build.belongings.stowed
    for item in build.belongings.owned:
        id = item.id
        if id in shown:
            shown[id]["count"] += 1
        else:
            kind, name, summary = _KINDS[type(item)], item.name, item.summary
            shown[id] = {
                "id": id,
                "name": name,
                "kind": kind,
                "summary": summary,
                "count": 1,
                "stowed": id in stowed,
            }
    return list(shown.values())


def _conditions(figure: Figure) -> list[SheetCondition]:
    found = [] if figure.status == "active" else [(str(figure.status), figure.status.capitalize())]
    found += [(f"crippled:{where}", f"Crippled {BODY[where].name}") for where in figure.crippled]
    if figure.injury_penalty:
        found.append(("injury_penalty", f"Injured (-{abs(figure.injury_penalty)})"))
    if figure.listless:
        found.append(("listless", "Listless"))
    if figure.mutation_risk:
        found.append(("mutation_risk", "At risk of mutating"))
    for drug in figure.drugs:
        if figure.doses.get(drug.id) == "effect":
            found.append((f"drug:{drug.id}", f"On {drug.name}"))
        elif drug.id in figure.doses:
            found.append((f"withdrawal:{drug.id}", f"Withdrawal from {drug.name}"))
    return [{"id": id, "name": name} for id, name in found]


def _armor_value(die: int | None, multiplier: int, plus: int) -> str:
    return f"1d{die}*{multiplier}+{plus}" if die else str(plus)


def _breakdown(build: Makeup, ledger: Ledger, figure: Figure) -> list[Line]:
    shared = next((line["parts"] for line in ledger.lines() if line["stat"] == "all_skills"), [])
    for key, source, amount in skill_parts(build):
        ledger.add(f"skills.{key}.level", source, amount)
    for key, each in product(figure.skills, shared):
        ledger.add(f"skills.{key}.level", each["source"], each["amount"])
    for each in _dodge_parts(figure):
        ledger.add("dodge_bonus", each["source"], each["amount"])
    ledger.add("dodge_bonus", "halved", defense_bonus(ledger["dodge_bonus"]) - ledger["dodge_bonus"])
    for id, weapon in build.belongings.weapons.items():
        skill, attribute = skill_of(weapon), attribute_of(figure, weapon)
        rolled = [part(attribute, figure.stat(attribute)), part(skill, figure.level(skill))]
        for each in rolled + _attack_extras(figure, id, weapon):
            ledger.add(f"weapons.{id}.to_hit", each["source"], each["amount"])
    return [
        {**line, "stat": f"attributes.{line['stat']}"} if line["stat"] in ATTRIBUTES else line
        for line in ledger.lines()
    ]
