"""The roll to hit, and the target's defence."""

from dataclasses import replace
from typing import Any

from rulewright.engine.events.model import Facts
from rulewright.engine.events.narration import APPARENT, About, owned
from rulewright.engine.features.hooks import Hook, HookTable
from rulewright.engine.ledger import Part, part, total
from rulewright.games.psychodriver.character.gear.weapons import at_least
from rulewright.games.psychodriver.combat.attack import rolls
from rulewright.games.psychodriver.combat.attack.model import Amounts, LiveStrike, Roll, Strike, as_parts
from rulewright.games.psychodriver.combat.ground.places import having
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.combat.statuses import added, feature_of, parts_of
from rulewright.games.psychodriver.content.catalog import FEATURE_NAMES, FEATURES, GIVEN_BY
from rulewright.games.psychodriver.content.entries import Liftable
from rulewright.games.psychodriver.features import hooks

_BY_DEGREES = ("ranged", "psi")
_DEFENCE = "defence"
_ATTACKS = "{actor} attacks {target}[ with {weapon}]"
_AGAINST_PRONE = {"melee": 1, "ranged": -1}


def roll_to_hit(live: LiveStrike, flat: Amounts) -> Roll | None:
    """Settles whether it hits, and gives the roll unless the attack was turned aside."""
    scene, strike, attacker, target = live.scene, live.strike, live.attacker, live.target
    number = target.psi_defense if strike.kind == "psi" else target.dodge + scene.swifter_by(target)
    facts: Facts = {"actor": attacker.id, "target": target.id}
    if raised := added(hooks.DEFENCE, target.hooks, live):
        base = part("psi_defense" if strike.kind == "psi" else "dodge", number)
        facts["target_parts"] = at_least(0, [base, *raised])
        number = total(facts["target_parts"])
    facts["target_number"] = number
    if strike.weapon:
        facts["weapon"] = strike.source
    if cause := strike.granted_by if strike.weapon else strike.source:
        facts["feature"] = cause
    words: dict[str, object] = {"weapon": _name(strike)}
    if turned_by := _turned_aside(live):
        live.hit = False
        _go_unrolled(live)
        facts |= {"success": False, "critical": False, "feature": turned_by}
        words[APPARENT] = {"feature": cause}
        words["defence"] = About(target, FEATURE_NAMES[turned_by].name)
        scene.tell("attack", _ATTACKS + ", and [{defence}|something] makes it miss.", words, **facts)
        return None
    roll = strike.roll or _fresh_roll(live, flat, number, facts)
    live.hit = roll.beats(number)
    line = _ATTACKS + ": STYLE, {outcome}."
    if roll.forced is None:
        _, live.critical, live.degrees = rolls.verdict(roll.total, number, strike.kind in _BY_DEGREES)
        facts["total"] = roll.total
        line = _ATTACKS + ": [{total} against {target_number}, |{total}, ]{outcome}."
    words["outcome"] = "a critical hit" if live.critical else "a hit" if live.hit else "a miss"
    facts |= {"success": live.hit, "critical": live.critical}
    scene.tell("attack", line, words, **facts)
    return roll


def _name(strike: Strike) -> str:
    named = strike.weapon or FEATURE_NAMES.find(strike.source)
    return named.name if named else f"a {strike.source}"


def _turned_aside(live: LiveStrike) -> str | None:
    if live.strike.area or not live.target.active:
        return None
    return hooks.TARGETED.first(live.target.guard_hooks(), live)


def _go_unrolled(live: LiveStrike) -> None:
    for each in [live, *_known(_sharing(live))]:
        hooks.UNROLLED.fire(live.hooks, each)
        hooks.UNROLLED_AT.fire(each.target.hooks, each)


def _sharing(live: LiveStrike) -> list[LiveStrike]:
    """The same strike at each of the others whom its roll counts against."""
    return [replace(live, target=each, victim=each) for each in map(live.scene.unit, live.strike.shared_with)]


def _known(strikes: list[LiveStrike]) -> list[LiveStrike]:
    return [each for each in strikes if not each.is_blind]


def _fresh_roll(live: LiveStrike, flat: Amounts, number: int, facts: Facts) -> Roll:
    scene, attacker = live.scene, live.attacker
    if rolls.forced(scene, attacker):
        _go_unrolled(live)
        return Roll(0, forced=True)
    modifiers = as_parts(flat) + added(hooks.TO_HIT, live.hooks, live)
    against = None if live.strike.shared_with else (number, live.strike.kind in _BY_DEGREES)
    roll, shown = rolls.roll(scene, attacker, modifiers, _attack_dice(live), against=against)
    facts |= shown
    hits, others = roll.beats(number), live.strike.shared_with
    victims = [live.target, *map(scene.unit, others)]
    if (hits or others) and rolls.foiled(scene, attacker, roll.total, "against", victims, hits):
        return Roll(roll.total, forced=False)
    return roll


def _attack_dice(live: LiveStrike) -> list[Part]:
    strike, scene = live.strike, live.scene
    dice = as_parts(strike.stated + strike.dice) + _grip(live)
    dice += added(hooks.ATTACK_DICE, live.hooks, live)
    guard = hooks_in_place(scene, live.target)
    dice += added(hooks.EXPOSED_DICE, guard, live)
    others = _sharing(live) if strike.shared_with else []
    # A blast's one roll is an attack on all whom it catches, so it has the BONUS that any of them gives.
    for other in _known(others):
        counted = {each["source"] for each in dice}
        own = added(hooks.ATTACK_DICE, live.hooks, other)
        dice += [each for each in own if each["amount"] > 0 and each["source"] not in counted]
        dice += added(hooks.EXPOSED_DICE, other.target.hooks, other)
    if not strike.area:
        if live.shot and scene.adjacent(live.attacker, live.target):
            dice += _unless_lifted("close_shots", live)
        dice += _cover(live, guard)
        if live.target.effect("prone"):
            dice += parts_of([("prone", _AGAINST_PRONE.get(strike.kind, 0))])
        if hooks.DEFENCE_DICE in guard:
            own = parts_of((id, -count) for id, count in hooks.DEFENCE_DICE.results(guard, live))
            dice += owned(own, live.target, _DEFENCE)
    return dice + _allies_dice([live, *others])


def _allies_dice(strikes: list[LiveStrike]) -> list[Part]:
    """What the targets' allies do to one roll. Each has one say, however many of its side are caught."""
    helping: dict[str, tuple[LiveStrike, Unit]] = {}
    for live in strikes:
        for ally in helpers(live.scene, live.target, hooks.ALLY_DEFENCE_DICE, live.attacker):
            helping.setdefault(ally.id, (live, ally))
    return [
        each
        for live, ally in helping.values()
        for each in owned(added(hooks.ALLY_DEFENCE_DICE, ally.hooks, live, ally), ally, _DEFENCE)
    ]


def _unless_lifted(rule: Liftable, live: LiveStrike) -> list[Part]:
    feature = live.lifts(rule)
    return [part(rule, -1), part(feature, 1)] if feature else [part(rule, -1)]


def _grip(live: LiveStrike) -> list[Part]:
    weapon, hands = live.strike.weapon, live.strike.hands
    if weapon is None or weapon.integrated:
        return []
    extra = hands - (1 if weapon.size == "small" else 2)
    return _unless_lifted("grip", live) if extra < 0 else [part("grip", extra)] if extra else []


def _cover(live: LiveStrike, guard: HookTable) -> list[Part]:
    if live.shot and (live.target.effect("in_cover") or live.scene.has_cover(live.target, live.attacker)):
        return [part("cover", -1)]
    giver = hooks.COVER.first(guard, live)
    dice = [part(feature_of(giver), -1)] if giver else []
    return dice if giver in (None, GIVEN_BY["smoke"]) else owned(dice, live.target, _DEFENCE)


def hooks_in_place(scene: Scene, unit: Unit, traits: tuple[str, ...] = ()) -> HookTable:
    """Its own, with what its place on the map gives it."""
    if scene.state.map.smoke and in_smoke(scene, unit):
        traits += (GIVEN_BY["smoke"],)
    return unit.hooks_with(traits) if traits else unit.hooks


def in_smoke(scene: Scene, unit: Unit) -> bool:
    if scene.on_grid and scene.state.map.clouded.issuperset(unit.body.spaces()):
        return True
    return unit.effect(GIVEN_BY["smoke"]) is not None


def helpers(scene: Scene, unit: Unit, hook: Hook[..., Any], but: Unit | None = None) -> list[Unit]:
    """Its allies who have something at that hook."""
    able = [
        each
        for each in having(scene, FEATURES.owners(hook))
        if each.side == unit.side and each.status == "active" and each is not unit and each is not but
    ]
    return able and scene.by_turn(scene.within_bounds(able))
