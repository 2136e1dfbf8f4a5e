"""The roll to hit, and the target's defence."""

from dataclasses import replace
from typing import Any

from rulewright.engine.events.model import Facts
from rulewright.engine.events.narration import APPARENT, About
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
    if "bonus_dice" in facts and not scene.quiet:
        words[APPARENT] = {"bonus_dice": _unexplained(live, facts["bonus_dice"])}
    words["outcome"] = "a critical hit" if live.critical else "a hit" if live.hit else "a miss"
    facts |= {"success": live.hit, "critical": live.critical}
    scene.tell("attack", line, words, **facts)
    return roll


def _unexplained(live: LiveStrike, dice: list[Part]) -> list[Part]:
    """The dice for one who does not know the target, with no name for what its side's features added."""
    side = [each for each in live.scene.units if each.side == live.target.side]
    theirs = {id for each in side for id in (*each.features, *(grant.id for grant in each.grants))}
    return [
        part("defence", each["amount"]) if each["amount"] < 0 and each["source"] in theirs else each
        for each in dice
    ]


def _name(strike: Strike) -> str:
    named = strike.weapon or FEATURE_NAMES.find(strike.source)
    return named.name if named else f"a {strike.source}"


def _turned_aside(live: LiveStrike) -> str | None:
    if live.strike.area or not live.target.active:
        return None
    return hooks.TARGETED.first(live.target.guard_hooks(), live)


def _go_unrolled(live: LiveStrike) -> None:
    for each in [live, *_sharing(live)]:
        hooks.UNROLLED.fire(live.hooks, each)
        hooks.UNROLLED_AT.fire(each.target.hooks, each)


def _sharing(live: LiveStrike) -> list[LiveStrike]:
    """The same strike at each of the others whom its roll counts against."""
    return [replace(live, target=each, victim=each) for each in map(live.scene.unit, live.strike.shared_with)]


def _fresh_roll(live: LiveStrike, flat: Amounts, number: int, facts: Facts) -> Roll:
    scene, attacker = live.scene, live.attacker
    if rolls.forced(scene, attacker):
        _go_unrolled(live)
        return Roll(0, forced=True)
    modifiers = as_parts(flat) + added(hooks.TO_HIT, live.hooks, live)
    against = None if live.strike.shared_with else (number, live.strike.kind in _BY_DEGREES)
    roll, shown = rolls.roll(scene, attacker, modifiers, _attack_dice(live), against=against)
    facts |= shown
    succeeds = roll.beats(number) or live.strike.shared_with
    if succeeds and rolls.foiled(scene, attacker, roll.total, "against", live.target):
        return Roll(roll.total, forced=False)
    return roll


def _attack_dice(live: LiveStrike) -> list[Part]:
    strike, scene = live.strike, live.scene
    dice = as_parts(strike.stated + strike.dice) + _grip(live)
    dice += added(hooks.ATTACK_DICE, live.hooks, live)
    guard = hooks_in_place(scene, live.target)
    dice += added(hooks.EXPOSED_DICE, guard, live)
    others = _sharing(live) if strike.shared_with else ()
    # A blast's one roll is an attack on all whom it catches, so it has the BONUS that any of them gives.
    for other in others:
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
            dice += parts_of((id, -count) for id, count in hooks.DEFENCE_DICE.results(guard, live))
    return dice + _allies_dice([live, *others])


def _allies_dice(strikes: list[LiveStrike]) -> list[Part]:
    """What the targets' allies do to one roll. Each has one say, however many of its side are caught."""
    helping: dict[str, tuple[LiveStrike, Unit]] = {}
    for live in strikes:
        for ally in helpers(live.scene, live.target, hooks.ALLY_DEFENCE_DICE, live.attacker):
            helping.setdefault(ally.id, (live, ally))
    if not helping:
        return []
    return parts_of(
        each
        for live, ally in helping.values()
        for each in hooks.ALLY_DEFENCE_DICE.results(ally.hooks, live, ally)
    )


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
    return [part(feature_of(giver), -1)] if giver else []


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
