"""Checking a combatant in a state that may have been edited."""

from collections.abc import Collection, Iterable

from rulewright.engine.combat.soundness import Faults
from rulewright.games.cadaver.combat.state import Unit
from rulewright.games.cadaver.content.catalog import PERKS, SKILLS, TRAITS, WEAPONS
from rulewright.games.cadaver.content.entries import Perk, Skill, subject_id
from rulewright.games.cadaver.content.terms import REFILLED, STATS, qualified

_LASTING = frozenset(STATS)
_STATS = _LASTING.difference(REFILLED)
_WEAPONS = frozenset(weapon.id for weapon in WEAPONS)


class _Keys:
    """The keys that rules look for. One in another spelling would do nothing, and so is a fault."""

    def __init__(self, entries: Iterable[Skill | Perk], more: Iterable[str] = ()) -> None:
        listed = set(more)
        self._open: dict[str, Skill | Perk] = {}
        for entry in entries:
            listed |= {entry.id, *[qualified(entry.id, subject.id) for subject in entry.subjects]}
            if entry.subjects and getattr(entry, "any_choice", True):
                self._open[entry.id] = entry
        self._listed = frozenset(listed)

    def stranger(self, keys: Collection[str]) -> str | None:
        if self._listed.issuperset(keys):
            return None
        return next((key for key in keys if key not in self._listed and not self._own_words(key)), None)

    def _own_words(self, key: str) -> bool:
        id, _, detail = key.partition(":")
        return id in self._open and subject_id(self._open[id].subjects, detail) == detail


_SKILLS = _Keys(SKILLS)
_FEATURES = _Keys(PERKS, [trait.id for trait in TRAITS])


def _skills(unit: Unit) -> _Keys:
    return _Keys(unit.known_skills()) if unit.custom_skills else _SKILLS


def faults(unit: Unit) -> Faults:
    fields = unit.__dict__
    for pool, full in REFILLED.items():
        if fields[pool] > fields[full]:
            yield pool, f"has more `{pool}` than its `{full}` of {fields[full]}"
    if (due := unit.due_status()) != unit.status:
        yield "status", f"has numbers that make it {due}, and the status `{unit.status}`"
    yield from _wrong_names(unit)
    yield from _wrong_weapons(unit)


def _wrong_names(unit: Unit) -> Faults:
    if not _STATS.issuperset(unit.stats):
        yield "stats", f"has a key in `stats` that is none of {', '.join(sorted(_STATS))}"
    if not _LASTING.issuperset(unit.lasting):
        yield "lasting", f"has a key in `lasting` that is none of {', '.join(STATS)}"
    if (key := _skills(unit).stranger(unit.skills)) is not None:
        yield "skills", f"has '{key}' in `skills`, which take ids such as `guns:handgun`"
    if (key := _FEATURES.stranger(unit.features)) is not None:
        yield "features", f"has '{key}' in `features`, which take ids such as `resistance:pain`"
    if unit.crippled and not _each_once(unit.crippled, set(unit.crippled) - {"torso"}):
        yield "crippled", "has something in `crippled` twice, or that cannot be crippled"
    if unit.doses and not _each_once(unit.doses, [drug.id for drug in unit.drugs]):
        yield "doses", "has a dose of something that is not among its `drugs`"


def _wrong_weapons(unit: Unit) -> Faults:
    weapons, known = unit.weapons, _WEAPONS
    if unit.custom_weapons:
        known = known.union([weapon.id for weapon in unit.custom_weapons])
    for weapon in unit.custom_weapons:
        skill = qualified(weapon.skill or "?", weapon.specialty)
        if weapon.kind is None or _skills(unit).stranger([skill]):
            yield (
                "custom_weapons",
                f"needs a `kind` for its {weapon.name}, and ids for the `skill` and any `specialty`",
            )
    if not known.issuperset(weapons.values()):
        id = min(set(weapons.values()) - known)
        yield "weapons", f"has the weapon '{id}', which is neither in the catalog nor in its `custom_weapons`"
    for held, shots in unit.ammo.items():
        if held not in weapons or shots > (unit.weapon(held).shots or -1):
            yield "ammo", f"has no weapon '{held}' that holds {shots} shots"
    if unit.broken and not _each_once(unit.broken, weapons):
        yield "broken", "has something in `broken` twice, or that is not among its `weapons`"
    if unit.used_up and not _each_once(unit.used_up, [id for id in weapons if unit.weapon(id).single_use]):
        yield "used_up", "has something in `used_up` twice, or that is not a grenade among its `weapons`"
    if unit.aim and unit.aim.weapon not in weapons:
        yield "aim", f"aims '{unit.aim.weapon}', which is not among its `weapons`"


def _each_once(listed: Collection[str], known: Iterable[str]) -> bool:
    return len(set(listed).intersection(known)) == len(listed)
