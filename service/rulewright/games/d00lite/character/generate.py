"""A random legal unit. Each step fills in what the draft leaves open."""

import tomllib
from importlib.resources import files
from typing import get_args

from rulewright.dice.quantities import Dice
from rulewright.engine.picks import one_of
from rulewright.games.d00lite.character.build import Build
from rulewright.games.d00lite.character.gear.kit import kit
from rulewright.games.d00lite.character.gear.wealth import (
    in_bondage,
    needs_wealth,
    possible_credits,
    possible_wealth,
    roll_wealth,
    too_dear,
)
from rulewright.games.d00lite.character.model import Character, SkillLevel
from rulewright.games.d00lite.character.spells import with_unnamed
from rulewright.games.d00lite.character.validate import validate
from rulewright.games.d00lite.content.catalog import MORAL_TRAITS, NO_RACE, RACES, STATUSES
from rulewright.games.d00lite.content.entries import Skill, SocialStatus
from rulewright.games.d00lite.content.formula import D, fault_in, read
from rulewright.games.d00lite.content.house_rules import HouseRules
from rulewright.games.d00lite.content.terms import (
    ABILITY_ROLL,
    ARRAY,
    DESCRIPTORS,
    MOST_SPELLS,
    PLAYER_SIZE,
    POINTS_START_AT,
    Degree,
    filled,
    name_key,
)
from rulewright.model import Json

WARRIOR = "warrior"
_NAMES = tomllib.loads(files("rulewright.games.d00lite.content").joinpath("names.toml").read_text("utf-8"))


def generate(build: Build, dice: Dice) -> Character:
    build.findings.refuse("unknown_id", "duplicate")
    for step in (
        _type,
        _programs,
        _computer,
        _abilities,
        _money,
        _race,
        _skills,
        _spells,
        _roleplay,
        kit,
        _name,
    ):
        build = Build(build.character.model_copy(update=step(build, dice)), build.table, build.content)
    validate(build)
    build.findings.refuse()
    return build.character


def _has_a_life(build: Build) -> bool:
    """Whether it is a person, with a personality and a place in society."""
    return build.character.kind == "character" or (build.machine and build.character.sentient)


def _type(build: Build, dice: Dice) -> Json:
    """One of a pack's, for a creature or a machine. It comes first, since it may roll its own STR."""
    character = build.character
    if character.kind == "character" or build.race is not NO_RACE or build.score("str") is not None:
        return {}
    types = [
        each
        for each in build.races
        if each.kind == character.kind and (each.str_roll or each.size == PLAYER_SIZE)
    ]
    return {"race": one_of(dice, types).id} if types else {}


def _programs(build: Build, dice: Dice) -> Json:
    """A function and a part from the packs, for a robot that has none."""
    if build.character.kind != "robot" or build.components or build.house_rules.slots_per_computer_level < 2:
        return {}
    level, chosen = build.character.computer_level or 3, {}
    for field in ("functions", "parts"):
        if fitting := [each.gear for each in getattr(build.content, field) if each.gear.level <= level]:
            chosen[field] = [one_of(dice, fitting).by_name()]
    return chosen


def _computer(build: Build, dice: Dice) -> Json:
    character = build.character
    needs_one = build.components or character.kind == "robot"
    return {"computer_level": build.smallest_computer} if needs_one and not character.computer_level else {}


def _abilities(build: Build, dice: Dice) -> Json:
    scores: dict[str, int] = {}
    if build.score("str") is None and (roll := build.race.str_roll) and not fault_in(roll):
        scores["str"] = max(read(roll).roll(dice).value, 0)
    stated = [score for id in build.method_abilities if (score := build.score(id)) is not None]
    unset = [id for id in build.method_abilities if build.score(id) is None]
    if build.character.method == "points":
        scores |= _spread_points(build.house_rules, dice, stated, unset)
    elif build.character.method == "array":
        for id in unset:
            stated.append(one_of(dice, [score for score in ARRAY if score not in stated]))
            scores[id] = stated[-1]
    else:
        scores |= {id: read(ABILITY_ROLL).roll(dice).value for id in unset}
    return {"abilities": build.character.abilities.model_copy(update=scores)}


def _spread_points(rules: HouseRules, dice: Dice, stated: list[int], unset: list[str]) -> dict[str, int]:
    lowest, highest = rules.lowest_score, rules.highest_score
    left = rules.point_budget + POINTS_START_AT * (len(stated) + len(unset)) - sum(stated)
    scores = {}
    for later, id in zip(reversed(range(len(unset))), unset, strict=True):
        # Any score will do that lets the later ones use up exactly what is left.
        least, most = (min(max(left - later * each, lowest), highest) for each in (highest, lowest))
        scores[id] = one_of(dice, range(least, most + 1))
        left -= scores[id]
    return scores


def _money(build: Build, dice: Dice) -> Json:
    character, status = build.character, build.status
    wealth, credits = character.wealth, character.credits
    unassigned = not character.wealth_assigned or wealth is None
    if status is None and (_has_a_life(build) or (unassigned and (wealth or needs_wealth(build)))):
        fits = [each for each in STATUSES if _fitting_wealth(build, each)] or list(STATUSES)
        # One who can own nothing has no kit, and keeps no reward.
        status = one_of(dice, [each for each in fits if any(possible_wealth(each))] or fits)
    if status and wealth is None and build.may_own_money:
        wealth, fitting = roll_wealth(dice, status), _fitting_wealth(build, status)
        if fitting and wealth not in fitting:
            wealth = one_of(dice, fitting)
        elif not fitting and not needs_wealth(build):
            wealth = None
    if credits is None and wealth is not None:
        credits = dice.die(D) * wealth
    return {"status": status and status.id, "wealth": wealth, "credits": credits}


def _fitting_wealth(build: Build, status: SocialStatus) -> list[int]:
    """What the status can give that agrees with the draft's wealth, credits and equipment."""
    character = build.character
    if character.acquired.credits > 0 and in_bondage(build, status):
        return []
    if character.wealth_assigned and character.wealth is not None:
        return [character.wealth]
    return [
        wealth
        for wealth in possible_wealth(status)
        if character.wealth in (None, wealth)
        and not too_dear(build, wealth)
        and (character.credits is None or character.credits in possible_credits(wealth))
    ]


def _race(build: Build, dice: Dice) -> Json:
    if build.replicant and not RACES.find(build.race.id):
        return {}  # The id alone would not say that it is a copy.
    if build.race is not NO_RACE:
        return {"race": build.race.id}
    if build.character.kind != "character":
        return {"race": None}
    people = [e for e in build.races if e.kind == "character" and e.size == PLAYER_SIZE and not e.str_roll]
    return {"race": one_of(dice, people).id}


def _skills(build: Build, dice: Dice) -> Json:
    levels, known = build.starting_levels, len(filled(build.character.spells))
    for _ in range(build.house_rules.starting_levels - sum(levels.values())):
        if worth_a_level := _worth_a_level(build, known):
            id = one_of(dice, worth_a_level).id
            levels[id] = levels.get(id, 0) + 1
    usable = [each for each in build.skills if build.can_use(each)]
    enough = [each for each in usable if build.spells_allowed(each) >= known]
    exact = [each for each in enough if build.spells_allowed(each) == known]
    # With spells to choose from, more than the draft has is no drawback.
    primaries = (enough if build.content.spells else exact or enough) or usable
    trained = [each for each in primaries if build.level(each.id)]
    primary = build.primary or one_of(dice, trained or primaries)
    # With neither bonus on Warrior, a unit misses two attacks in three.
    secondaries = usable if primary.id == WARRIOR else [build.skills[WARRIOR]]
    return {
        "skills": [SkillLevel(id=id, level=level) for id, level in levels.items()],
        "primary": primary.id,
        "secondary": (build.secondary or one_of(dice, secondaries)).id,
    }


def _worth_a_level(build: Build, spells: int) -> list[Skill]:
    """Where the next level may go: to the draft's spells, then to a favored skill that is of no use yet."""
    has_room = [each for each in build.skills if build.level(each.id) < build.house_rules.highest_level]
    schools = [build.skills.find(spell.skill) for spell in build.spells if spell.skill]
    idle = [each for each in schools if each and not build.level(each.id)]
    idle += [each for each in (build.primary, build.secondary) if each and not build.can_use(each)]
    # A level goes by chance to a caster with no spell to choose only as a last resort.
    wanted = idle[:1] or [e for e in has_room if not e.spells_per_level or _spells_of(build, [e])] or has_room
    primary = build.primary or max(
        build.skills, key=lambda each: each.spells_per_level_as_primary - each.spells_per_level
    )
    lacking = spells - build.spells_allowed(primary)

    def brings(skill: Skill) -> int:
        return skill.spells_at_each_level(skill is primary)

    return [each for each in wanted if brings(each) >= lacking] or sorted(has_room, key=brings)[-1:]


def _spells_of(build: Build, skills: list[Skill]) -> list[str]:
    return [
        each.name
        for each in build.content.spells
        if not each.gear.skill or build.skills.find(each.gear.skill) in skills
    ]


def _spells(build: Build, dice: Dice) -> Json:
    spells, known = filled(build.character.spells), {spell.name for spell in build.spells}
    allowed = min(build.spells_allowed(build.primary), MOST_SPELLS)
    trained = [each for each in build.skills if build.level(each.id)]
    choices = [name for name in _spells_of(build, trained) if name not in known]
    while choices and len(spells) < allowed:
        spells.append(choices.pop(one_of(dice, range(len(choices)))))
    return {"spells": with_unnamed(spells, max(allowed - len(spells), 0))}


def _name(build: Build, dice: Dice) -> Json:
    character, chosen = build.character, {}
    if not (character.name or "").strip():
        chosen["name"] = " ".join(one_of(dice, words) for words in _NAMES[character.kind])
    careers = build.primary and _NAMES["careers"].get(build.primary.id)
    if careers and character.kind == "character" and character.career is None:
        chosen["career"] = one_of(dice, careers)
    return chosen


def _roleplay(build: Build, dice: Dice) -> Json:
    character = build.character
    code = {
        trait.id: degree
        for name, degree in character.moral_code.items()
        if (trait := MORAL_TRAITS.find(name))
    }
    if not _has_a_life(build):
        return {"moral_code": code}
    for trait in MORAL_TRAITS:
        if trait.id not in code and trait.opposite not in code:
            code[one_of(dice, (trait.id, trait.opposite))] = one_of(dice, get_args(Degree))
    descriptors = filled(character.descriptors)
    first = MORAL_TRAITS.find(descriptors[0]) if descriptors else None
    # The page lists no descriptors, so they are taken from the moral code's words: a virtue and a flaw.
    for virtue in (True, bool(first and not first.virtue))[len(descriptors) : DESCRIPTORS]:
        taken = {name_key(each) for each in descriptors}
        words = [
            each.id for each in MORAL_TRAITS if each.virtue == virtue and not taken & {each.id, each.opposite}
        ]
        descriptors.append(one_of(dice, [word for word in words if word in code] or words))
    return {"moral_code": code, "descriptors": descriptors}
