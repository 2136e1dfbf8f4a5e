"""A character, or an NPC, with its names looked up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulewright.engine.character.build import BaseBuild
from rulewright.engine.character.custom import Written, grants, review_effects
from rulewright.engine.character.findings import Findings
from rulewright.engine.character.table import Table
from rulewright.engine.features.effects import Grant
from rulewright.games.cadaver.character.belongings import Belongings
from rulewright.games.cadaver.character.model import Advance, Character, Condition
from rulewright.games.cadaver.character.npc import Npc
from rulewright.games.cadaver.content.catalog import (
    ATTRIBUTE_INDEX,
    FEATURES,
    VOCABULARY,
    skill_key,
    split_name,
)
from rulewright.games.cadaver.content.custom import BOOK, Content
from rulewright.games.cadaver.content.entries import Drug, Gear, Perk, PerkOrTrait, Trait, subject_id, title
from rulewright.games.cadaver.content.house_rules import HouseRules
from rulewright.games.cadaver.content.terms import qualified

if TYPE_CHECKING:
    from rulewright.games.cadaver.character.derive import Totals

UNHURT = Condition()


@dataclass(slots=True)
class Taken:
    perk: Perk
    ranks: int


class Makeup:
    """What a character and an NPC both have. Skills and perks are keyed as `qualified` gives them."""

    picks: Character | Npc
    advances: Sequence[Advance] = ()
    content: Content
    house_rules: HouseRules
    findings: Findings
    homebrew: list[Written]
    belongings: Belongings
    condition = UNHURT
    main_hand = "right"

    def _read_picks(self, table: Table[HouseRules, Content]) -> None:
        self.content = table.content.plus(self.homebrew, self.findings) if self.homebrew else table.content
        self.paths = {each.entry.id: each.path for each in reversed(self.homebrew)}
        """Where each of its own custom entries is written."""
        self._skill_keys: dict[tuple[str, str | None], str | None] = {}
        self._read_attributes()
        self._read_traits()
        self._read_skills(remember=True)
        self._read_perks()

    def sources(self) -> list[tuple[PerkOrTrait | Gear, int]]:
        """Everything that may carry flat bonuses, armor or effects, with its ranks."""
        return [
            *[(trait, 1) for trait in self.traits.values()],
            *[(taken.perk, taken.ranks) for taken in self.perks.values()],
            *[(item, 1) for item in self.belongings.in_use],
        ]

    def drugs(self) -> list[Drug]:
        """Those that it could be given: any that it defines, and those of packs that it has or has taken."""
        if self.content is BOOK:
            return []
        owned = [item.id for item in self.belongings.owned if type(item) is Drug]
        ids = [*reversed(self.paths), *owned, *self.condition.doses]
        return [item for item in map(self.content.gear.find, dict.fromkeys(ids)) if isinstance(item, Drug)]

    def grants(self) -> list[Grant]:
        if self.content is BOOK:
            return []
        has, found = self.belongings, []
        for id, weapon in {
            each.id: each for each in has.weapons.values() if each.effects or each.use
        }.items():
            found += grants(weapon, VOCABULARY, id, has.count(weapon))
        for source, ranks in self.sources():
            if isinstance(source, Gear):
                found += grants(source, VOCABULARY, copies=has.count(source))
            elif ranks and source.id not in FEATURES:
                found += grants(source, VOCABULARY)
        return found + [grant for drug in self.drugs() for grant in drug_grants(drug, has.count(drug))]

    def features(self) -> dict[str, int]:
        """The ranks of the book's perks and traits. A perk with a choice is there with and without it."""
        ranks = {id: 1 for id in self.traits if id in FEATURES}
        for key, taken in self.perks.items():
            if taken.ranks and taken.perk.id in FEATURES:
                ranks[key] = ranks[taken.perk.id] = taken.ranks
        return ranks

    def _read_skill_bonuses(self) -> None:
        self.skill_bonuses: list[tuple[str, str, int]] = []
        """Each skill, with what adds to it and how much."""
        for source, ranks in self.sources() if self.content is not BOOK else ():
            for place, bonus in enumerate(source.skill_bonuses):
                path = f"{self.paths.get(source.id, '')}/skill_bonuses/{place}"
                if key := skill_key(self.content.skills, self.findings, bonus.id, bonus.specialty, path):
                    self.skill_bonuses.append((key, source.id, bonus.amount * ranks))

    def _advances_in(self, kind: str, detail: str | None) -> list[tuple[str, Advance]]:
        found = [(f"/advances/{at}", each) for at, each in enumerate(self.advances) if each.kind == kind]
        for path, advance in found:
            for name in ("specialty", "choice"):
                if name != detail and getattr(advance, name):
                    message = f"An advance in this {kind} takes no {name}."
                    self.findings.violation("invalid_choice", f"{path}/{name}", message)
        return found

    def _read_attributes(self) -> None:
        self.attribute_steps: dict[str, list[str]] = {}
        """The path of each advance, under the attribute that it raises. The next two are the same."""
        for path, advance in self._advances_in("attribute", None) if self.advances else ():
            if attribute := self.findings.look_up(ATTRIBUTE_INDEX, advance.id, path + "/id"):
                self.attribute_steps.setdefault(attribute.id, []).append(path)

    def _read_traits(self) -> None:
        self.traits: dict[str, Trait] = {}
        self.unknown_traits = 0
        for place, name in enumerate(self.picks.traits):
            trait = self.findings.look_up(self.content.traits, name, f"/traits/{place}")
            if trait is None:
                self.unknown_traits += 1
            elif trait.id in self.traits:
                self.findings.violation("duplicate", f"/traits/{place}", f"{trait.name} is taken twice.")
            else:
                self.traits[trait.id] = trait

    def _read_skills(self, remember: bool = False) -> None:
        """A trial passes over the names that were remembered, since their faults are known."""
        skills, known = self.content.skills, {} if remember else self._skill_keys
        ranks: dict[str, int] = {}
        places: dict[str, int] = {}
        bought: list[int] = []
        for place, pick in enumerate(self.picks.skills):
            key = known.get((pick.id, pick.specialty)) or skill_key(
                skills, self.findings, pick.id, pick.specialty, f"/skills/{place}"
            )
            if remember:
                self._skill_keys[pick.id, pick.specialty] = key
            # Two picks that still lack their specialties may yet turn out to differ.
            if key in ranks and (":" in key or not skills[key].specialties):
                name = title(skills[key.partition(":")[0]], key)
                self.findings.violation("duplicate", f"/skills/{place}", f"{name} is listed twice.")
                continue
            bought.append(pick.ranks)
            if key:
                ranks[key], places[key] = pick.ranks, place
        self.ranks, self.skill_places = ranks, places
        self.ranks_bought = bought
        """The ranks of each pick from creation, known or not, without the repeats."""
        self.skill_steps: dict[str, list[str]] = {}
        for path, advance in self._advances_in("skill", "specialty") if self.advances else ():
            if key := skill_key(skills, self.findings, advance.id, advance.specialty, path):
                self.skill_steps.setdefault(key, []).append(path)
                ranks.setdefault(key, 0)

    def _read_perks(self) -> None:
        self.perks: dict[str, Taken] = {}
        self.perk_places: dict[str, int] = {}
        self.perks_bought: list[Taken] = []
        """The picks from creation that were understood."""
        for place, pick in enumerate(self.picks.perks):
            if key := self._take_perk(pick.id, pick.choice, pick.ranks, f"/perks/{place}"):
                self.perks_bought.append(self.perks[key])
                self.perk_places[key] = place
        self.perk_steps: dict[str, list[str]] = {}
        for path, advance in self._advances_in("perk", "choice") if self.advances else ():
            if key := self._take_perk(advance.id, advance.choice, 1, path, stacks=True):
                self.perk_steps.setdefault(key, []).append(path)

    def _take_perk(
        self, name: str, choice: str | None, ranks: int, path: str, stacks: bool = False
    ) -> str | None:
        name, choice = split_name(self.content.perks, name, choice)
        perk = self.findings.look_up(self.content.perks, name, path + "/id")
        if perk is None:
            return None
        if choice or perk.choices:
            choice = self._perk_choice(perk, choice, path + "/choice")
        key = qualified(perk.id, choice)
        if key in self.perks and (choice or not perk.choices):
            if not (stacks and perk.max_ranks > 1):
                message = f"{title(perk, key)} is taken already."
                self.findings.violation("duplicate", path, message, ruling="repeated_perks")
                return None
            ranks += self.perks[key].ranks
        most = getattr(self.house_rules, perk.max_ranks_rule) if perk.max_ranks_rule else perk.max_ranks
        if ranks > most:
            message = f"{perk.name} has {ranks} ranks, and the most is {most}."
            where = path if stacks else path + "/ranks"
            self.findings.violation("cap_exceeded", where, message, ruling="repeated_perks")
        self.perks[key] = Taken(perk, min(ranks, most))
        return key

    def _perk_choice(self, perk: Perk, typed: str | None, path: str) -> str | None:
        choice = subject_id(perk.subjects, typed)
        offered = [each.id for each in perk.choices]
        if offered and not choice:
            self.findings.violation(
                "missing_choice", path, f"{perk.name} needs a choice.", suggestions=offered
            )
        elif choice and choice not in offered and not perk.any_choice:
            takes = f"one of {', '.join(offered)}" if offered else "no choice"
            message = f"{perk.name} takes {takes}, and not '{typed}'."
            self.findings.violation("invalid_choice", path, message, suggestions=offered)
            return None
        return choice


class Build(BaseBuild[Character, HouseRules, Content], Makeup):
    def __init__(self, character: Character, table: Table[HouseRules, Content]) -> None:
        super().__init__(character, table)
        self.picks, self.advances, self.main_hand = character, character.advances, character.main_hand
        self.totals: Totals | None = None
        """Where `derive` keeps them, since validation may need them first."""
        self._read_picks(table)
        self._read_belongings()
        self._read_skill_bonuses()
        self.condition = self.belongings.with_ids(character.condition, UNHURT)

    def trying(self, draft: Character, fields: Collection[str], findings: Findings) -> "Build":
        """The build of a draft that differs in these picks alone. Only they are read, into `findings`."""
        twin = object.__new__(Build)
        twin.__dict__ = self.__dict__.copy()
        twin.character = twin.picks = draft
        twin.advances, twin.findings, twin.totals = draft.advances, findings, None
        if "advances" in fields:
            twin._read_attributes()
        if "skills" in fields or "advances" in fields:
            twin._read_skills()
        if "perks" in fields or "advances" in fields:
            twin._read_perks()
        if "traits" in fields:
            twin._read_traits()
        if "gear" in fields or "mutations" in fields:
            twin._read_belongings()
        if self.homebrew:  # Those of packs have been checked.
            twin._read_skill_bonuses()
        return twin

    def _read_belongings(self) -> None:
        character = self.character
        lists = {"/gear": character.gear, "/mutations": character.mutations}
        if acquired := character.acquired:
            lists |= {"/acquired/gear": acquired.gear, "/acquired/mutations": acquired.mutations}
        stowed = character.condition.stowed if character.condition else ()
        self.belongings = Belongings(self.content, self.findings, lists, character.lost, stowed)


class NpcBuild(Makeup):
    """No budget applies, and a table's GM needs no approval."""

    def __init__(self, npc: Npc, table: Table[HouseRules, Content]) -> None:
        self.picks, self.house_rules, self.findings = npc, table.house_rules, Findings()
        self.homebrew = list(table.own(npc.homebrew()))
        review_effects(self.homebrew, table.vocabulary, self.findings)
        self._read_picks(table)
        self.belongings = Belongings(self.content, self.findings, npc.carried())
        self._read_skill_bonuses()


def drug_grants(drug: Drug, copies: int) -> list[Grant]:
    """Its effects wait for a dose, and only an owner can use it."""
    return [
        grant.model_copy(update={"effects": tuple(map(drug.while_it_works, grant.effects))})
        for grant in grants(
            drug if copies else drug.model_copy(update={"use": None}), VOCABULARY, None, copies
        )
    ]
