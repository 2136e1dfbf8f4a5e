"""Working out a unit's sheet, with the source of every point."""

from collections.abc import Container, Iterable, Mapping
from typing import cast

from rulewright.engine.features.evaluate import Circumstances
from rulewright.engine.ledger import Ledger, Line, total
from rulewright.games.d00lite.character.build import Build
from rulewright.games.d00lite.character.gear.summaries import feature_line
from rulewright.games.d00lite.character.model import settled
from rulewright.games.d00lite.character.sheet import (
    AbilityScores,
    AttackLine,
    Current,
    Sheet,
    ShieldLine,
    SkillScore,
)
from rulewright.games.d00lite.content.catalog import (
    ABILITIES,
    FEATURES,
    MORAL_TRAITS,
    NO_RACE,
    RULES_REVISION,
)
from rulewright.games.d00lite.content.formula import divided_up
from rulewright.games.d00lite.content.gear import Item, System
from rulewright.games.d00lite.content.terms import (
    PRIMARY_BONUS,
    SCORE_PER_LEVEL,
    SECONDARY_BONUS,
    UNARMED_DAMAGE,
    filled,
    name_key,
)
from rulewright.games.d00lite.features.hooks import DAMAGE, TO_HIT

HIGHEST_SCORE = 1_000
LOG_PER_COMPUTER_LEVEL = 10
QUICK_FROM = 65
POUNDS_PER_STR = 2.5
FULL_RESISTANCE = 100
RESISTANT_KINDS = ("creature", "robot")
_STATUS_NAMES = {"unconscious": "Unconscious", "shutdown": "Shut down", "dead": "Dead"}
UNARMED = Item(name="unarmed", damage=UNARMED_DAMAGE)


def half(score: int) -> int:
    return (score + 1) // 2


def damage_bonus(score: int) -> int:
    return max(score - 55, 0) // 5


def initiative_parts(abilities: Mapping[str, int]) -> dict[str, int]:
    return {"base": 1} | {id: int(abilities[id] >= QUICK_FROM) for id in ("log", "dex")}


def armor(item: Item) -> int:
    return 0 if item.is_shield else item.dr


def shield_lines(items: list[Item]) -> list[ShieldLine]:
    return [{"name": item.name, "dr": item.dr, "energy": item.energy} for item in items if item.is_shield]


def hourly_drain(systems: Iterable[System], switched_off: Container[str]) -> int:
    return sum(system.drain for system in systems if system.name not in switched_off)


def attack_lines(items: list[Item], ranged_score: int, melee_score: int, strength: int) -> list[AttackLine]:
    """One for each name among the weapons. A weapon called Unarmed replaces the usual one."""
    lines: dict[str, AttackLine] = {}
    for item in (*items, UNARMED):
        key = name_key(item.name)
        if item.damage is not None and key not in lines:
            lines[key] = {
                "name": item.name,
                "ranged": item.ranged,
                "score": ranged_score if item.ranged else melee_score,
                "damage": item.damage,
                "damage_bonus": damage_bonus(ranged_score if item.ranged else strength),
                "energy": item.energy,
            }
    return list(lines.values())


class Body:
    """A unit's abilities and BP. Each stat is settled before those that follow from it."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.ledger = Ledger()
        self._bonuses: dict[str, list[tuple[str, int]]] = {}
        for source, stat, amount in build.bonuses:
            self._bonuses.setdefault(stat, []).append((source, amount))
        self.abilities = {ability.id: self._ability(ability.id) for ability in ABILITIES}
        self.ledger.add("body_points", "str", half(self.abilities["str"]))
        self.body_points = self._finish("body_points", lowest=1, highest=1_000_000)

    def _finish(self, stat: str, lowest: int = 0, highest: int = HIGHEST_SCORE) -> int:
        """Adds the stat's flat modifiers, and keeps it within what a fight can hold."""
        if stat in self._bonuses:
            for source, amount in self._bonuses[stat]:
                self.ledger.add(stat, source, amount)
        value = self.ledger.totals[stat]
        if lowest <= value <= highest:
            return value
        self.ledger.add(stat, "limit", (lowest if value < lowest else highest) - value)
        return self.ledger[stat]

    def _ability(self, id: str) -> int:
        stat, character = f"abilities.{id}.score", self.build.character
        if id == "log" and self.build.programmed:
            # Nothing else counts, so that the score is always the computer's.
            self.ledger.add(stat, "computer_level", LOG_PER_COMPUTER_LEVEL * (character.computer_level or 0))
            return self.ledger[stat]
        self.ledger.add(stat, "base", self.build.score(id) or 0)
        if advanced := getattr(character.acquired.abilities, id):
            self.ledger.add(stat, "advancement", advanced)
        return self._finish(stat)


class Numbers(Body):
    """All of a unit's numbers."""

    def __init__(self, build: Build) -> None:
        super().__init__(build)
        self._halves = {id: half(score) for id, score in self.abilities.items()}
        self.skills = self._skills()
        self._speed_and_armor()
        self._attacks()
        self.shields = shield_lines(build.items)
        scores = self.ledger["attack_score"], self.ledger["melee_attack_score"]
        self.attacks = attack_lines(build.items, *scores, self.abilities["str"])
        """Before effects, which a fight adds as it rolls."""

    def breakdown(self) -> list[Line]:
        return self.ledger.lines()

    def sheet(self) -> Sheet:
        build, ledger, character, race = self.build, self.ledger.totals, self.build.character, self.build.race
        current, strength = self.current(), self.abilities["str"]
        drain = hourly_drain(character.systems, current["switched_off"])
        level, left = character.computer_level, current["output"]
        scores = {id: {"score": score, "half": self._halves[id]} for id, score in self.abilities.items()}
        return {
            "rules_revision": RULES_REVISION,
            "name": character.name,
            "career": character.career,
            "status_name": build.status.name if build.status else None,
            "descriptors": filled(character.descriptors),
            "moral_code": [
                f"{degree.title()} {trait.id}"
                for name, degree in character.moral_code.items()
                if (trait := MORAL_TRAITS.find(name))
            ],
            "kind": character.kind,
            "race": None if race is NO_RACE else race.id,
            "race_name": f"Robotic {race.name}" if build.replicant else race.name or None,
            "size": f"{race.size}.{race.subsize}",
            "languages": list(dict.fromkeys((*race.languages, *character.languages))),
            "special_notes": list(filter(None, (race.notes, *(each.notes for each in build.alterations)))),
            "genetic_alterations": sum(not each.robotic for each in build.alterations),
            "alterations_cost": sum(each.cost for each in build.alterations),
            "abilities": cast(AbilityScores, scores),
            "resistant_wil": FULL_RESISTANCE if character.kind in RESISTANT_KINDS else None,
            "lift": strength * POUNDS_PER_STR,
            "skills": self.skills,
            "spells_allowed": build.spells_allowed(build.primary),
            "body_points": self.body_points,
            "initiative": ledger["initiative"],
            "damage_reduction": ledger["damage_reduction"],
            "mov": ledger["mov"],
            "attack_score": ledger["attack_score"],
            "melee_attack_score": ledger["melee_attack_score"],
            "melee_damage_bonus": ledger["melee_damage_bonus"],
            "ranged_damage_bonus": ledger["ranged_damage_bonus"],
            "attacks": self._attacks_with_effects(),
            "shields": self.shields,
            "equipment": [
                {**feature_line(item), "cost": item.cost, "stowed": item.stowed} for item in build.carried
            ],
            "spells": list(map(feature_line, build.spells)),
            "alterations": list(map(feature_line, build.alterations)),
            "functions": list(map(feature_line, build.functions)),
            "parts": list(map(feature_line, build.parts)),
            "systems": [{"name": each.name, "drain": each.drain} for each in character.systems],
            "conditions": [
                *filter(None, [_STATUS_NAMES.get(current["status"])]),
                *(f"{name} ({amount:+})" for name, amount in character.condition.effects.items()),
            ],
            "computer_level": level,
            "free_slots": None
            if level is None
            else build.house_rules.slots_per_computer_level * level - len(build.components),
            "handling": character.handling,
            "output": character.output,
            "hourly_drain": drain,
            "hours_until_shutdown": divided_up(left, drain) if drain and left is not None else None,
            "threat_rank": character.threat_rank,
            "dp": character.dp,
            "wealth": character.wealth,
            "credits": build.credits,
            "current": current,
        }

    def _attacks_with_effects(self) -> list[AttackLine]:
        triggers = {effect.on for entry in self.build.in_use() for effect in entry.effects}
        if triggers.isdisjoint(("to_hit", "damage")):
            return self.attacks
        hooks = FEATURES.table((), self.build.grants())
        lines = [each.copy() for each in self.attacks]
        for line in lines:
            now = Circumstances(None, attack="ranged" if line["ranged"] else "melee", weapon=[line["name"]])
            line["score"] += total(TO_HIT.parts(hooks, now))
            line["damage_bonus"] += total(DAMAGE.parts(hooks, now))
        return lines

    def _skills(self) -> list[SkillScore]:
        build = self.build
        return [
            {
                "id": skill.id,
                "name": skill.name,
                "level": (level := build.level(skill.id)),
                "score": self._skill(f"skills.{skill.id}.score", skill.id, skill.ability, level),
                "usable": build.can_use(skill),
            }
            for skill in build.skills
        ]

    def _skill(self, stat: str, skill: str, ability: str, level: int) -> int:
        build, add = self.build, self.ledger.add
        add(stat, ability, self._halves[ability])
        if level:
            add(stat, "level", SCORE_PER_LEVEL * level)
        if build.primary and build.primary.id == skill:
            add(stat, "primary", PRIMARY_BONUS)
        if build.secondary and build.secondary.id == skill:
            add(stat, "secondary", SECONDARY_BONUS)
        return self._finish(stat)

    def _speed_and_armor(self) -> None:
        add = self.ledger.add
        for source, dice in initiative_parts(self.abilities).items():
            add("initiative", source, dice)
        add("mov", self.build.race.id, self.build.race.mov)
        add("damage_reduction", "base", 0)
        for item in self.build.items:
            add("mov", item.name, -abs(item.mov_penalty))
            add("damage_reduction", item.name, armor(item))
        self._finish("mov", highest=1_000_000)
        self._finish("damage_reduction", highest=1_000_000)

    def _attacks(self) -> None:
        for stat, ability in (
            ("attack_score", "dex"),
            ("melee_attack_score", self.build.house_rules.melee_ability),
        ):
            self._bonuses[stat] = self._bonuses.get("skills.warrior.score", [])
            self._skill(stat, "warrior", ability, self.build.level("warrior"))
        self.ledger.add("melee_damage_bonus", "str", damage_bonus(self.abilities["str"]))
        self.ledger.add("ranged_damage_bonus", "attack_score", damage_bonus(self.ledger["attack_score"]))

    def current(self) -> Current:
        build, character, condition = self.build, self.build.character, self.build.character.condition
        body_points = _left(condition.body_points, self.body_points)
        output = None if character.output is None else _left(condition.output, character.output)
        names = [system.name for system in character.systems] + [shield["name"] for shield in self.shields]
        off = {name_key(name) for name in condition.switched_off}
        return {
            "body_points": body_points,
            "output": output,
            "status": settled(
                condition.status, body_points, build.machine and output == 0, build.house_rules
            ),
            "switched_off": [name for name in dict.fromkeys(names) if name_key(name) in off],
        }


def _left(stated: int | None, full: int) -> int:
    return full if stated is None else min(stated, full)
