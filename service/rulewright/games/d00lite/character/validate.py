"""Every rule of building a unit, in the page's order."""

from collections.abc import Callable
from typing import Any

from rulewright.engine.catalog import Index
from rulewright.engine.character.findings import Findings
from rulewright.engine.copying import variant
from rulewright.games.d00lite.character.build import Build
from rulewright.games.d00lite.character.derive import LOG_PER_COMPUTER_LEVEL, Body
from rulewright.games.d00lite.character.gear.equipment import count_distinct, review_energy, review_items
from rulewright.games.d00lite.character.gear.wealth import review_wealth
from rulewright.games.d00lite.character.model import Character
from rulewright.games.d00lite.content.catalog import MORAL_TRAITS
from rulewright.games.d00lite.content.custom import Content, GameTable
from rulewright.games.d00lite.content.formula import fault_in, read
from rulewright.games.d00lite.content.terms import (
    ABILITY_ROLL,
    ARRAY,
    DESCRIPTORS,
    PLAYER_SIZE,
    POINTS_START_AT,
    Titled,
    filled,
)
from rulewright.spelling import pointer_step

_ROLLED = read(ABILITY_ROLL).lowest, read(ABILITY_ROLL).highest


def reviewed(character: Character, table: GameTable, content: Content | None = None) -> Build:
    """The build, with all that is wrong with it in its `findings`."""
    build = Build(character, table, content)
    validate(build)
    return build


def validate(build: Build) -> None:
    for review in (
        _size,
        _computer,
        _abilities,
        _skills,
        _spells,
        _descriptors,
        _moral_code,
        review_wealth,
        _equipment,
        _energy,
        _condition,
    ):
        review(build)


def review_change(build: Build, changes: dict[str, Any]) -> Findings:
    """What is wrong with the build's character once one of its fields is changed.

    Only the rules that read the field run again, so faults that it has no part in may be left out.
    """
    character, [field] = variant(build.character, **changes), changes
    if field not in _READERS:
        return reviewed(character, build.table, build.content).findings
    changed = object.__new__(Build)
    changed.__dict__ = build.__dict__.copy()
    changed.character, changed.findings = character, Findings()
    for review in _READERS[field]:
        review(changed)
    return changed.findings


def _size(build: Build) -> None:
    race, findings, strength = build.race, build.findings, build.score("str")
    if build.character.kind == "character" and race.size != PLAYER_SIZE:
        message = f"{race.name} is size {race.size}, and players' characters are size {PLAYER_SIZE}."
        findings.warning("invalid_choice", "/race", message)
    for place, custom in enumerate(build.character.custom.races):
        if custom.str_roll is not None and (fault := fault_in(custom.str_roll)):
            findings.violation("invalid_choice", f"/custom/races/{place}/str_roll", fault, ruling="dice")
    if build.sized_strength and strength is None:
        findings.violation("missing_choice", "/abilities/str", "STR is not set yet.", ruling="rolled")
    elif race.str_roll and not fault_in(race.str_roll) and strength not in read(race.str_roll).results:
        message = f"STR {strength} is not a result of {race.str_roll}, which {race.name} rolls."
        findings.violation("cap_exceeded", "/abilities/str", message, ruling="rolled")


def _computer(build: Build) -> None:
    character, findings, level = build.character, build.findings, build.character.computer_level
    if character.handling is not None and not build.machine:
        findings.violation(
            "invalid_choice", "/handling", "Only robots and vehicles have handling.", ruling="kinds"
        )
    components = build.components
    used = len(components)
    if not level:
        if used or character.kind == "robot":
            message = "A computer level of 1 or more is not chosen yet."
            findings.violation("missing_choice", "/computer_level", message, ruling="robots")
        return
    slots = build.house_rules.slots_per_computer_level * level
    _count(findings, "computer_slots", used, slots)
    if used > slots:
        message = f"A level {level} computer runs {slots} functions and parts, and there are {used}."
        findings.violation("cap_exceeded", f"/{components[0][0]}", message, ruling="robots")
    for field, place, each in components:
        if each.level > level:
            message = f"{each.name} is level {each.level}, above the computer's level of {level}."
            findings.violation("cap_exceeded", f"/{field}/{place}/level", message, ruling="robots")
    if build.programmed:
        _unused_logic(build, LOG_PER_COMPUTER_LEVEL * level)


def _unused_logic(build: Build, logic: int) -> None:
    unused = [
        f"LOG {amount:+} from {source}"
        for source, stat, amount in build.bonuses
        if stat == "abilities.log.score"
    ]
    if bought := build.character.acquired.abilities.log:
        unused.append(f"LOG {bought:+} from advancement")
    if build.score("log") not in (None, logic):
        unused.append(f"LOG {build.score('log')}")
    for each in unused:
        message = f"{each} is not used: its computer gives it LOG {logic}."
        build.findings.warning("invalid_choice", "/abilities/log", message, ruling="robots")


def _abilities(build: Build) -> None:
    findings, rules, method = build.findings, build.house_rules, build.character.method
    points = method == "points"
    lowest, highest = (rules.lowest_score, rules.highest_score) if points else _ROLLED
    unused, spent = list(ARRAY), 0
    abilities = build.method_abilities
    for id in abilities:
        score, path = build.score(id), f"/abilities/{id}"
        # A score out of range is one mistake, so it does not overspend the points as well.
        spent += min(max(score or 0, lowest), highest) - POINTS_START_AT
        if score is None:
            findings.violation("missing_choice", path, f"{id.upper()} is not set yet.")
        elif method == "array" and score in unused:
            unused.remove(score)
        elif method == "array":
            message = f"{id.upper()} cannot be {score}: each of {', '.join(map(str, ARRAY))} is used once."
            findings.violation("invalid_assignment", path, message)
        elif not lowest <= score <= highest:
            message = f"{id.upper()} is {score}, and must be from {lowest} to {highest}."
            findings.violation("cap_exceeded", path, message, ruling=method)
    if points:
        total = min(rules.point_budget, len(abilities) * (highest - POINTS_START_AT))
        findings.budget(
            "ability_points", "/abilities", "ability points", spent=spent, total=total, ruling="points"
        )


def _skills(build: Build) -> None:
    character, findings, rules = build.character, build.findings, build.house_rules
    unknown = sum(each.level for each in character.skills if not build.skills.find(each.id))
    spent = sum(build.starting_levels.values()) + unknown
    findings.budget(
        "skill_levels", "/skills", "skill levels", spent=spent, total=rules.starting_levels, ruling="skills"
    )
    for id in build.starting_levels | build.acquired_levels:
        if (level := build.level(id)) > rules.highest_level:
            message = f"{build.skills[id].name} is level {level}, and the highest is {rules.highest_level}."
            path = "/acquired/skills" if id in build.acquired_levels else "/skills"
            findings.violation("cap_exceeded", path, message, ruling="skills")


def _spells(build: Build) -> None:
    findings, spells, allowed = build.findings, build.character.spells, build.spells_allowed(build.primary)
    if not (spells or allowed):
        return
    listed = [build.content.spells.find(name) for name in spells]
    names = (each.name if each else name for each, name in zip(listed, spells, strict=True))
    known = count_distinct(findings, names, "/spells")
    for place, each in enumerate(listed):
        skill = (
            each and each.gear.skill and findings.look_up(build.skills, each.gear.skill, f"/spells/{place}")
        )
        if each and skill and not build.level(skill.id):
            message = f"{each.name} takes a level in {skill.name}."
            findings.violation("invalid_choice", f"/spells/{place}", message, ruling="spells")
    if known or allowed:
        _count(findings, "spells", known, allowed)
    if known < allowed:
        findings.warning(
            "unspent_points", "/spells", f"Spells still to choose: {allowed - known} of {allowed}."
        )
    elif known > allowed and not _could_allow(build, known):
        message = f"Too many spells: {known} known, and its skills allow {allowed}."
        findings.violation("too_many", "/spells", message, ruling="spells")


def _could_allow(build: Build, spells: int) -> bool:
    """Whether settling a skill that is missing or unknown might allow this many spells."""
    unsettled = [each["path"] for each in build.findings.violations]
    if any(path.startswith(("/skills/", "/acquired/skills/")) for path in unsettled):
        return True
    return "/primary" in unsettled and any(build.spells_allowed(skill) >= spells for skill in build.skills)


def _descriptors(build: Build) -> None:
    character, findings = build.character, build.findings
    count_distinct(findings, character.descriptors, "/descriptors")
    given = len(filled(character.descriptors))
    message = f"It takes {DESCRIPTORS} descriptors, one positive and one negative, and has {given}."
    if given > DESCRIPTORS:
        findings.violation("too_many", "/descriptors", message)
    elif given < DESCRIPTORS and character.kind == "character":
        findings.violation("missing_choice", "/descriptors", message)


def _moral_code(build: Build) -> None:
    findings, held = build.findings, set[str]()
    for name in build.character.moral_code:
        path = f"/moral_code/{pointer_step(name)}"
        if trait := findings.look_up(MORAL_TRAITS, name, path):
            if trait.id in held:
                findings.violation("duplicate", path, f"{trait.name} is listed twice.")
            elif trait.opposite in held:
                findings.violation(
                    "invalid_choice", path, f"It cannot be both {trait.opposite} and {trait.id}."
                )
            held.add(trait.id)


def _equipment(build: Build) -> None:
    character, findings, most = build.character, build.findings, build.house_rules.starting_items
    _count(findings, "starting_items", len(character.equipment), most)
    if len(character.equipment) > most:
        message = (
            f"Too many starting items: {len(character.equipment)} of {most}. "
            "What was gained in play is listed apart from these."
        )
        findings.violation("too_many", "/equipment", message, ruling="wealth")
    review_items(findings, {"/equipment": build.starting_items, "/acquired/equipment": build.acquired_items})


def _energy(build: Build) -> None:
    review_energy(build.findings, build.items, build.character.systems, build.character.output)


def _condition(build: Build) -> None:
    character, findings, condition = build.character, build.findings, build.character.condition
    if condition.output is not None and condition.output > (character.output or 0):
        message = f"It has {condition.output} Output left, of only {character.output or 0}."
        findings.violation("cap_exceeded", "/condition/output", message)
    # Without its STR and its race, the full BP is not known.
    if condition.body_points is not None and build.score("str") is not None and not build.race_is_unknown:
        full = Body(build).body_points
        if condition.body_points > full:
            message = f"It has {condition.body_points} BP left, of only {full}."
            findings.violation("cap_exceeded", "/condition/body_points", message)
    if condition.status == "shutdown":
        left = character.output if condition.output is None else condition.output
        if left != 0 or not build.machine:
            message = "It is not shut down: only a robot or vehicle with 0 Output left is."
            findings.warning("invalid_choice", "/condition/status", message, ruling="output")
    if condition.switched_off:
        shields = (Titled(name=item.name) for item in build.carried if item.is_shield)
        switches = Index("system or shield", [*character.systems, *shields])
        for place, name in enumerate(condition.switched_off):
            findings.look_up(switches, name, f"/condition/switched_off/{place}")


def _count(findings: Findings, id: str, spent: int, total: int) -> None:
    """Shows a limit on a number of things as a budget."""
    findings.budgets.append({"id": id, "total": total, "spent": spent, "left": total - spent})


_READERS: dict[str, tuple[Callable[[Build], None], ...]] = {
    "method": (_abilities,),
    "abilities": (_size, _computer, _abilities, _condition),
    **dict.fromkeys(("primary", "secondary", "skills", "spells"), (Build.look_up_skills, _skills, _spells)),
    "descriptors": (_descriptors,),
    "moral_code": (_moral_code,),
    **dict.fromkeys(("status", "wealth", "wealth_assigned"), (Build.look_up_status, review_wealth)),
    "credits": (review_wealth,),
    "equipment": (Build.look_up_equipment, review_wealth, _equipment, _energy, _condition),
    "handling": (_computer,),
    "output": (_energy, _condition),
}
"""For the fields that a builder tries most values of, the passes that read each."""
