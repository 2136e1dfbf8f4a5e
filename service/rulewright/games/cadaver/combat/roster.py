"""Entering a fight, and leaving it with what it did."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rulewright.engine.character.findings import Findings, Violation
from rulewright.engine.character.table import Table
from rulewright.engine.features.effects import Grant
from rulewright.games.cadaver.character.build import Build, NpcBuild
from rulewright.games.cadaver.character.derive import Numbers, Totals, derive, lasting_ledger
from rulewright.games.cadaver.character.figure import Figure
from rulewright.games.cadaver.character.formulas import finish
from rulewright.games.cadaver.character.inventory import without
from rulewright.games.cadaver.character.model import Character, Condition, Wear
from rulewright.games.cadaver.character.npc import Npc
from rulewright.games.cadaver.combat.npc import Entrant
from rulewright.games.cadaver.combat.state import Fight, Unit
from rulewright.games.cadaver.content.catalog import WEAPONS
from rulewright.games.cadaver.content.custom import Content, Goods, Ware
from rulewright.games.cadaver.content.entries import Weapon
from rulewright.games.cadaver.content.house_rules import HouseRules
from rulewright.games.cadaver.content.terms import POOLS
from rulewright.model import Json
from rulewright.spelling import fold

_UNHURT_FIELDS = {name: value for name, value in Condition() if name != "stowed"}


def from_character(fight: Fight, entrant: Entrant, build: Build) -> Unit:
    return _ready(derive(build).figure(Unit, id=entrant.id, side=entrant.side))


def from_npc(
    fight: Fight, entrant: Entrant, npc: Npc, table: Table[HouseRules, Content], findings: Findings
) -> Unit:
    build, layers = NpcBuild(npc, table), npc.layers()
    faults = build.findings.violations
    findings.violations += [each for each in faults if each["code"] in ("duplicate", "unknown_id")]
    findings.warnings += faults
    ledger, by_formula = lasting_ledger(build, bool(layers)), lasting_ledger(build, bool(layers))
    finish(by_formula, {}, build.condition, (), {})
    for pool in POOLS:
        if (given := getattr(npc, pool)) is not None:
            ledger.add(pool, "npc", given - by_formula[pool])
    unit = Numbers(build, Totals(build, ledger)).figure(Unit, id=entrant.id, side=entrant.side)
    unit.armor, unit.injury_penalty = unit.armor + layers, npc.injury_penalty
    gear = zip(npc.gear, map(build.content.gear.find, npc.carried()["/gear"]), strict=True)
    unit.carried = tuple(
        item.id if isinstance(ware, str) else ware
        for ware, item in gear
        if item and not isinstance(item, Weapon)
    )
    return _ready(unit)


def _ready(unit: Unit) -> Unit:
    unit.rush = unit.active and unit.wounds_bring_rush()
    return unit


def loot(unit: Unit) -> Iterator[str | Json]:
    """Not what is broken or used up, nor teeth and claws."""
    wares: list[Ware] = []
    for held in unit.weapons:
        weapon = unit.weapon(held)
        if weapon.kind != "unarmed" and held not in unit.broken and held not in unit.used_up:
            wares.append(weapon.id if WEAPONS.find(weapon.id) is weapon else Goods(weapon=weapon))
    gone = Counter(unit.consumed)
    for ware in (*wares, *unit.carried):
        id = ware if isinstance(ware, str) else ware.written("").entry.id
        if gone[id]:
            gone[id] -= 1
        else:
            yield ware if isinstance(ware, str) else ware.model_dump(mode="json", exclude_defaults=True)


def worth_a_warning(build: Build) -> list[Violation]:
    """Unspent points do not matter in a fight, but what it will go without does."""
    return [each for each in build.findings.warnings if each["code"] != "unspent_points"]


def hand_back(fight: Fight, unit: Unit, character: Character) -> Character:
    """If nothing has changed, it comes back untouched."""
    fields = _condition(unit)
    if fields != _as_it_entered(fight, unit, character):
        stowed = character.condition.stowed if character.condition else []
        character = character.model_copy(update={"condition": Condition(**fields, stowed=stowed)})
    for grant in unit.grants:
        copies = [held for held, id in unit.weapons.items() if id == grant.weapon]
        for _ in range(min(unit.consumed.get(grant.id, 0), grant.copies)):
            character = without(character, grant.id, partial(_answers_to, grant), copies, len(copies) - 1)
            copies = copies[:-1]
    return character


def _answers_to(grant: Grant, name: str) -> bool:
    return fold(name) in (fold(grant.id), fold(grant.name))


def _as_it_entered(fight: Fight, unit: Unit, character: Character) -> dict[str, Any] | None:
    """None if it has plainly changed, or if that depends on a pack, which a state does not carry."""
    if character.condition is None and unit.max_endurance:
        return _UNHURT_FIELDS
    for pool in POOLS:
        saved = getattr(character.condition, pool, None)
        if getattr(unit, pool) != (unit.full(pool) if saved is None else min(saved, unit.full(pool))):
            return None
    build = Build(character, replace(fight.rules.characters.shelf.plain, house_rules=fight.state.house_rules))
    unknown = any(each["code"] == "unknown_id" for each in build.findings.violations)
    return None if unknown else _condition(derive(build).figure(Figure))


def _condition(figure: Figure) -> dict[str, Any]:
    ammo = {held: shots for held, shots in figure.ammo.items() if shots != figure.weapon(held).shots}
    return {
        **{name: getattr(figure, name) for name in Wear.model_fields},
        **figure.saved_pools(),
        "ammo": ammo,
    }
