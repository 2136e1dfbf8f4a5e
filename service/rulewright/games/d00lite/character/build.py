"""A character with its names looked up. Validation, the sheet and every other rule start from here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rulewright.engine.catalog import E, Index
from rulewright.engine.character.build import BaseBuild
from rulewright.engine.character.custom import entry_id, grants
from rulewright.engine.features.effects import Grant
from rulewright.games.d00lite.character.model import Character, SkillLevel
from rulewright.games.d00lite.content.catalog import ABILITIES, FEATURES, NO_RACE, RACES, STATUSES
from rulewright.games.d00lite.content.custom import Content, GameTable, looked_up
from rulewright.games.d00lite.content.entries import Bonuses, Race, Skill
from rulewright.games.d00lite.content.formula import divided_up
from rulewright.games.d00lite.content.gear import Component, Item, Spell
from rulewright.games.d00lite.content.house_rules import HouseRules
from rulewright.games.d00lite.content.terms import BODY_LISTS, MACHINES, PLAYER_SIZE, filled
from rulewright.spelling import fold, pointer_step


def grants_of(entries: Iterable[Any]) -> tuple[Grant, ...]:
    """What a fight needs of these entries. Copies of one add to its uses, and not to its effects."""
    active = [(entry_id(each), each) for each in entries if each.effects or vars(each).get("use")]
    if not active:
        return ()
    copies, found = Counter(id for id, _ in active), []
    for id, each in active:
        if id in copies:
            weapon = each.name if vars(each).get("damage") is not None else None
            found += grants(each, FEATURES.vocabulary, weapon, copies.pop(id))
    return tuple(found)


class Build(BaseBuild[Character, HouseRules, Content]):
    """What cannot be looked up is left out, and noted in `findings`."""

    def __init__(self, character: Character, table: GameTable, content: Content | None = None) -> None:
        """`content` is an earlier build's, with the same `custom`. Its faults are not noted again."""
        super().__init__(character, table)
        self.machine = character.kind in MACHINES
        self.programmed = (
            self.machine
            and not character.sentient
            and (character.kind == "robot" or bool(character.computer_level))
        )
        """Whether a computer does its thinking."""

        custom = [each for each in self.homebrew if each.path.startswith("/custom/")]
        self.content = content = content or table.content.plus(custom, self.findings)
        self.races, self.skills = content.races, content.skills
        replicated = self._replicated()
        found = replicated or self._pick(self.races, character.race, "/race", needed=False)
        self.replicant = replicated is not None
        self.race = found or NO_RACE
        self.race_is_unknown = not found and bool((character.race or "").strip())
        self.alterations = looked_up(
            content.alterations, character.alterations, "/alterations", self.findings
        )
        self.parts = looked_up(content.parts, character.parts, "/parts", self.findings)
        self.functions = looked_up(content.functions, character.functions, "/functions", self.findings)
        self.buys = any(function.buys for function in self.functions)
        self.may_own_money = not self.programmed or self.buys
        self.sized_strength = (
            self.race.size != PLAYER_SIZE or self.race.str_roll is not None or self.race_is_unknown
        )
        """Whether STR comes from the unit's size, and not from its method."""
        fixed = {"str": self.sized_strength, "log": self.programmed}
        self.method_abilities = [ability.id for ability in ABILITIES if not fixed.get(ability.id)]
        """The abilities that the unit's method sets."""
        self.components: list[tuple[str, int, Component]] = [
            (field, place, each)
            for field in ("functions", "parts", "alterations")
            for place, each in enumerate(getattr(self, field))
            if field != "alterations" or each.robotic
        ]
        """All that takes a slot of its computer, each with its field and its place there."""
        self.look_up_skills()
        self.look_up_status()
        self.look_up_equipment()
        self.bonuses = list(self._bonuses())
        """The source, the ability, skill or other stat, and the amount of every flat modifier."""

    def look_up_skills(self) -> None:
        character, needed = self.character, self.character.kind == "character"
        self.primary = self._pick(self.skills, character.primary, "/primary", needed, "primary skill")
        self.secondary = self._pick(self.skills, character.secondary, "/secondary", needed, "secondary skill")
        self.starting_levels = self._levels(character.skills, "/skills")
        self.acquired_levels = self._levels(character.acquired.skills, "/acquired/skills")

    def look_up_status(self) -> None:
        character = self.character
        rolls_wealth = bool(character.wealth) and not character.wealth_assigned and self.may_own_money
        self.status = self._pick(
            STATUSES, character.status, "/status", character.kind == "character" or rolls_wealth
        )

    def look_up_equipment(self) -> None:
        character, index, findings = self.character, self.content.equipment, self.findings
        self.starting_items = looked_up(index, character.equipment, "/equipment", findings)
        self.acquired_items = looked_up(index, character.acquired.equipment, "/acquired/equipment", findings)
        self.carried = self.starting_items + self.acquired_items
        self.items: list[Item] = [item for item in self.carried if not item.stowed]
        """The equipment that is in use."""

    @property
    def spells(self) -> list[Spell]:
        """One that no pack has is only its name."""
        find = self.content.spells.find
        return [
            listed.gear if (listed := find(name)) else Spell(name=name)
            for name in filled(self.character.spells)
        ]

    @property
    def credits(self) -> int:
        return (self.character.credits or 0) + self.character.acquired.credits

    def grants(self) -> tuple[Grant, ...]:
        return grants_of(self.in_use())

    def in_use(self) -> tuple[Any, ...]:
        """The entries whose effects it has."""
        trained = (self.skills[id] for id in self.starting_levels | self.acquired_levels if self.level(id))
        body = (*self.alterations, *self.parts, *self.functions)
        return self.race, *trained, *body, *self.items, *self.spells

    @property
    def smallest_computer(self) -> int:
        """The lowest computer level that runs all of its functions and parts."""
        run = [each for _, _, each in self.components]
        for_slots = divided_up(len(run), self.house_rules.slots_per_computer_level)
        return max([1, for_slots, *(each.level for each in run)])

    def spells_allowed(self, primary: Skill | None) -> int:
        allowed = 0
        for id in self.starting_levels | self.acquired_levels:
            skill = self.skills[id]
            allowed += self.level(id) * skill.spells_at_each_level(skill is primary)
        return allowed

    def can_use(self, skill: Skill) -> bool:
        return skill.untrained or self.level(skill.id) > 0

    def score(self, ability: str) -> int | None:
        """As the character states it, before any modifier."""
        score: int | None = getattr(self.character.abilities, ability)
        return score

    def level(self, skill: str) -> int:
        return self.starting_levels.get(skill, 0) + self.acquired_levels.get(skill, 0)

    def _replicated(self) -> Race | None:
        """The race that a robot copies: any preset, or a custom one with "Robotic" before its name."""
        name = self.character.race
        if not name or self.character.kind != "robot":
            return None
        if self.races.find(name):
            return RACES.find(name)
        return self.races.find(fold(name).removeprefix("robotic"))

    def _pick(self, index: Index[E], name: str | None, path: str, needed: bool, what: str = "") -> E | None:
        if name and name.strip():
            return self.findings.look_up(index, name, path)
        if needed:
            self.findings.violation("missing_choice", path, f"No {what or index.kind} is chosen yet.")
        return None

    def _levels(self, listed: list[SkillLevel], path: str) -> dict[str, int]:
        levels: dict[str, int] = {}
        for place, each in enumerate(listed):
            skill = self.findings.look_up(self.skills, each.id, f"{path}/{place}/id")
            if skill and skill.id in levels:
                self.findings.violation("duplicate", f"{path}/{place}", f"{skill.name} is listed twice.")
            elif skill:
                levels[skill.id] = each.level
        return levels

    def _bonuses(self) -> Iterator[tuple[str, str, int]]:
        character = self.character
        if self.race is not NO_RACE:
            in_custom = (at for at, race in enumerate(character.custom.races) if race.key == self.race.id)
            yield from self._amounts(self.race.id, self.race.modifiers, f"/custom/races/{next(in_custom, 0)}")
        for field in BODY_LISTS:
            for place, each in enumerate(getattr(self, field)):
                if each.modifiers:
                    yield from self._amounts(each.name, each.modifiers, f"/{field}/{place}")

    def _amounts(self, source: str, bonuses: Bonuses, path: str) -> Iterator[tuple[str, str, int]]:
        for stat, amount in vars(bonuses).items():
            if amount and stat != "skills":
                yield source, f"abilities.{stat}.score" if ABILITIES.find(stat) else stat, amount
        for name, amount in bonuses.skills.items():
            at = f"{path}/modifiers/skills/{pointer_step(name)}"
            if skill := self.findings.look_up(self.skills, name, at):
                yield source, f"skills.{skill.id}.score", amount
