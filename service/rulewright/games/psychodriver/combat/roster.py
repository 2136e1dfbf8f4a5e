"""Compiling a character or an NPC into the numbers of a combatant, and handing a character back."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from rulewright.engine.catalog import Entry, Index
from rulewright.engine.character.custom import Written, review_effects
from rulewright.engine.character.findings import Findings
from rulewright.engine.character.table import Table
from rulewright.engine.combat.fight import Fight
from rulewright.engine.ledger import Part, part, total
from rulewright.games.psychodriver.character.build import Build
from rulewright.games.psychodriver.character.derive import FORMULAS, Numbers, starting_charges
from rulewright.games.psychodriver.character.gear.weapons import ATTACK_TARGETS, Armed, AttackParts
from rulewright.games.psychodriver.character.inventory import is_gear, without, written_out
from rulewright.games.psychodriver.character.model import Character, Condition
from rulewright.games.psychodriver.character.npc import Npc
from rulewright.games.psychodriver.character.rules import SHELF
from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.attack import hands
from rulewright.games.psychodriver.combat.gm import settable
from rulewright.games.psychodriver.combat.ground.footing import check_free, nearest_free
from rulewright.games.psychodriver.combat.ground.terrain import check_on_map
from rulewright.games.psychodriver.combat.npc import Entrant, StartRequest
from rulewright.games.psychodriver.combat.state import (
    Armament,
    Effect,
    Faculties,
    Reach,
    State,
    Supplies,
    Unit,
)
from rulewright.games.psychodriver.combat.wounds import status_of
from rulewright.games.psychodriver.content.catalog import (
    ENTRANT_FIELDS,
    FEATURE_NAMES,
    ITEMS,
    MODS,
    POWERS,
    TALENTS,
    WEAPONS,
)
from rulewright.games.psychodriver.content.entries import Item, Weapon
from rulewright.games.psychodriver.content.house_rules import HouseRules
from rulewright.games.psychodriver.content.indexes import Content
from rulewright.games.psychodriver.content.terms import FATAL_OVERKILL, OPPOSITE
from rulewright.model import Json
from rulewright.refusal import Refusal

_ROLLED_STATS = ("brawn", "precision", "swiftness")
_NUMBERS = ("max_hp", "max_strain", "dodge", "armor", "speed", "psi_defense", "hands", "support_arms")

_NPC_GEAR: Index[Entry] = Index(
    "weapon, item, talent, mod or power", [*MODS, *TALENTS, *WEAPONS, *ITEMS, *POWERS]
)


def _by_source(parts: Iterable[Part]) -> dict[str, int]:
    sums: dict[str, int] = {}
    for each in parts:
        sums[each["source"]] = sums.get(each["source"], 0) + each["amount"]
    return sums


def _reach(attack: AttackParts) -> dict[str, Any]:
    return {
        "range": total(attack.range),
        "to_hit": _by_source(attack.to_hit),
        "damage": _by_source(attack.damage),
    }


def _armament(doll: Numbers, armed: Armed, stats: Mapping[str, int]) -> Armament:
    return Armament(
        id=armed.id,
        name=doll.outfit.weapons[armed.id].name[:200],
        size=armed.entry.size,
        kind=armed.entry.kind,
        traits=tuple(armed.traits),
        thrown=Reach(**_reach(armed.attack(stats, thrown=True))) if armed.thrown_range else None,
        loading=armed.loading,
        blast_radius=armed.blast_radius,
        integrated=armed.integrated,
        **_reach(armed.attack(stats)),
    )


def _faculties(doll: Numbers, stats: Mapping[str, int], personality: Mapping[str, int]) -> dict[str, Any]:
    kept = {name: stats[name] for name in _ROLLED_STATS if stats[name]}
    kept |= {side: value for side, value in personality.items() if value > 0}
    return {"stats": kept, "weapons": tuple(_armament(doll, armed, stats) for armed in doll.weapons)}


def _fields(doll: Numbers) -> dict[str, Any]:
    """What Dolls and NPCs take from a build alike."""
    owned = doll.outfit.features()
    custom = doll.build.content.custom
    return {
        **{name: doll.number(name) for name in _NUMBERS},
        "psi_to_hit": _by_source(doll.psi_to_hit()),
        "features": tuple(id for id in owned if id not in custom),
        "custom_features": tuple(id for id in owned if id in custom),
        "attack_bonuses": tuple(
            tuple(each)
            for each in doll.bonuses
            if each.target in ATTACK_TARGETS and not FEATURE_NAMES.find(each.source)
        ),
        "grants": doll.build.grants(),
        "charges": doll.current.charges,
        "ammo": doll.current.ammo,
        "integrity": doll.current.integrity,
    }


def doll_fields(doll: Numbers) -> dict[str, Any]:
    condition = doll.build.character.condition
    minds = [_faculties(doll, mind.stats, mind.personality) for mind in doll.minds]
    dead = doll.current.status == "dead"
    return {
        **_fields(doll),
        **minds[0],
        "copilot": Faculties(**minds[1]) if len(minds) > 1 else None,
        "doll": True,
        "fresh": _fresh(doll),
        "hp": doll.current.hp,
        "status": doll.current.status,
        "overkill": max(doll.current.overkill, FATAL_OVERKILL if dead else 0),
        "strain": doll.current.strain,
        "style": condition.style if condition else 0,
        "traumas": list(condition.traumas) if condition else [],
    }


def npc_fields(npc: Npc, table: Table[HouseRules, Content], findings: Findings) -> dict[str, Any]:
    """An NPC's gear goes through the same build as a Doll's, so that each flat bonus is one rule."""
    written = list(table.own(npc.custom.written("/custom")))
    content = table.content.plus(written)
    findings.violations += content.faults
    review_effects(written, table.vocabulary, findings)
    known = _NPC_GEAR.plus(content.custom.values())
    entries = [
        findings.look_up(known, name, f"/{field}/{position}")
        for field in ("weapons", "features")
        for position, name in enumerate(getattr(npc, field))
    ]
    ids = [entry.id for entry in entries if entry]
    for id, path in content.own.items():
        if id not in ids:
            findings.violation("missing_choice", path, f"`weapons` or `features` must name '{id}'.")
    powers = [id for id in ids if POWERS.find(id)]
    doll = Numbers(
        Build(Character(acquired=[id for id in ids if id not in powers]), replace(table, content=content))
    )
    fields = _fields(doll)
    for name in _NUMBERS:
        if (stated := getattr(npc, name, None)) is not None:
            fields[name] = max(fields[name] + stated - FORMULAS[name].base, FORMULAS[name].lowest)
    sides = vars(npc.personality)
    return {
        **fields,
        **_faculties(doll, vars(npc.stats), {side: sides[side] - sides[OPPOSITE[side]] for side in sides}),
        "psi_to_hit": _by_source(
            [*doll.psi_to_hit(), *([part("psi_offense", npc.psi_offense)] if npc.psi_offense else [])]
        ),
        "features": tuple(dict.fromkeys([*fields["features"], *powers])),
        "copilot": Faculties(**_faculties(doll, vars(npc.copilot), {})) if npc.copilot else None,
        "hp": fields["max_hp"],
        "strain": fields["max_strain"],
        "carried": _carried(doll, written),
        "size": npc.size,
        "organic": not npc.vehicle if npc.organic is None else npc.organic,
        "vehicle": npc.vehicle,
    }


def _carried(npc: Numbers, written: list[Written]) -> tuple[tuple[str, str | Json], ...]:
    """A pack's entry goes by its id, and the NPC's own is written out. Mods stay in the body."""
    own, custom = {each.id: each for each in written}, npc.build.content.custom
    gear: list[tuple[str, Entry]] = [(id, each.entry) for id, each in npc.outfit.weapons.items()]
    for entry, _, _ in npc.outfit.owned:
        if not isinstance(entry, Weapon) and (entry.id in custom or isinstance(entry, Item)):
            gear.append((entry.id, entry))
    return tuple(
        (id, written_out(own[entry.id]) if entry.id in own else entry.id)
        for id, entry in gear
        if is_gear(entry) and getattr(entry, "fits", None) != "body"
    )


def enlist(entrant: Entrant, fields: dict[str, Any]) -> Unit:
    stated = {
        name: getattr(entrant, name) for name in ("hp", "strain", "style", "position", "target", "objective")
    }
    fields |= {name: value for name, value in stated.items() if value is not None}
    unit = Unit(id=entrant.id, side=entrant.side, offer_style=entrant.offer_style, **fields)
    _start_as_stated(unit, entrant)
    return unit


def _start_as_stated(unit: Unit, entrant: Entrant) -> None:
    for pool, value, most in (("HP", unit.hp, unit.max_hp), ("strain", unit.strain, unit.max_strain)):
        if value > most:
            raise Refusal("not_allowed", f"{unit} cannot start with {value} {pool}: its maximum is {most}.")
    for field, feature in ENTRANT_FIELDS.items():
        if getattr(entrant, field) is not None and feature.id not in unit.features:
            raise Refusal("not_allowed", f"`{field}` is for {feature.name}, which {unit} lacks.")
    if unit.hp:
        unit.overkill = 0
    unit.status, unit.critical = status_of(unit), unit.is_critical()
    if entrant.held is None:
        whole = [each for each in unit.weapons if unit.integrity.get(each.id) != 0]
        held = [each for each in whole if 0 < hands.fewest_hands(each) <= unit.hands][:1]
    else:
        held = list({each.id: each for each in (hands.owned(unit, name) for name in entrant.held)}.values())
        hands.check_holdable(unit, held)
    unit.held = [weapon.id for weapon in held]


def start_with(unit: Unit, condition: str) -> None:
    kind = settable(condition)
    if not unit.effect(kind.id):
        statuses.put(unit, Effect(id=kind.id, until="turns" if kind.until == "source_turn" else kind.until))


def place(fight: Fight[State, Unit], unit: Unit, entrant: Entrant) -> None:
    if fight.units and (unit.position is None) != (fight.units[0].position is None):
        raise Refusal("not_allowed", f"Either every combatant has a `position`, or none has. See {unit}.")
    if unit.position is not None:
        unit.position = (nearest_free(fight, unit) if entrant.count else None) or unit.position
        check_free(fight, unit, unit.position)
    if fight.state.round:
        name_targets(fight, unit)


def name_targets(fight: Fight[State, Unit], unit: Unit) -> None:
    """Refuses a target or an objective that names nobody, and spells the others as their ids."""
    if unit.target is not None:
        unit.target = fight.unit(unit.target).id
    if unit.objective and unit.objective.target is not None:
        unit.objective = unit.objective.model_copy(update={"target": fight.unit(unit.objective.target).id})


def unlink(unit: Unit, gone: Collection[str]) -> None:
    kept = (each for each in unit.effects if each.target not in gone)
    unit.effects = [
        each.model_copy(update={"source": None}) if each.source in gone else each for each in kept
    ]
    unit.used = {key: until for key, until in unit.used.items() if key.partition("@")[2] not in gone}
    if unit.target in gone:
        unit.target = None
    if unit.objective and unit.objective.target in gone:
        unit.objective = unit.objective.model_copy(update={"target": None})


def _fresh(doll: Numbers) -> Supplies:
    full = doll.full
    return Supplies(charges=starting_charges(full, doll.outfit), ammo=full.ammo, integrity=full.integrity)


def hand_back(fight: Fight[State, Unit], unit: Unit, character: Character) -> Character:
    """What is as on a fresh Doll is left out, so that it follows its maximum when the stats change."""
    # A state from before `fresh` was kept is from before packs too.
    fresh = unit.fresh or _fresh(Numbers(Build(character, SHELF.plain)))
    supplies: dict[str, Any] = {}
    for pool, whole in fresh:
        held = {id: left for id, left in getattr(unit, pool).items() if id not in unit.borrowed}
        for other in fight.units:
            for theirs, (owner, id) in other.borrowed.items():
                if owner == unit.id and id in held:
                    held[id] = min(held[id], getattr(other, pool).get(theirs, held[id]))
        supplies[pool] = {id: left for id, left in held.items() if left != whole.get(id)}
    for grant in unit.grants:
        for _ in range(min(unit.consumed.get(grant.id, 0), grant.copies) if grant.use else 0):
            character = without(character, grant.id, grant.name)
    condition = Condition(
        hp=unit.hp if unit.hp < unit.max_hp else None,
        strain=unit.strain if unit.strain < unit.max_strain else None,
        overkill=unit.overkill,
        status=unit.status,
        style=unit.style,
        traumas=unit.traumas,
        **supplies,
    )
    return character.model_copy(
        update={"condition": condition if character.condition or condition != Condition() else None}
    )


def setting(request: StartRequest) -> dict[str, Any]:
    ground = request.map
    if ground is None:
        return {}
    if request.combatants[0].position is None:
        raise Refusal("not_allowed", "A `map` needs a `position` for every combatant.")
    if (ground.width is None) != (ground.height is None):
        raise Refusal("not_allowed", "A map has both a width and a height, or neither.")
    check_on_map(ground, (*ground.walls, *ground.cover, *ground.difficult, *ground.smoke))
    return {"map": ground}
