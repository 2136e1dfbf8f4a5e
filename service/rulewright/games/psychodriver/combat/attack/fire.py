"""Using a weapon, whether the attack was paid for or came free, and resolving each strike of it."""

from rulewright.engine.ledger import part
from rulewright.games.psychodriver.combat.attack import hands
from rulewright.games.psychodriver.combat.attack.damage import land, source_of
from rulewright.games.psychodriver.combat.attack.model import LiveStrike, Queued, Strike
from rulewright.games.psychodriver.combat.attack.to_hit import hooks_in_place, roll_to_hit
from rulewright.games.psychodriver.combat.ground import targeting
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Armament, Reach, Unit
from rulewright.games.psychodriver.combat.wounds import deal
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.games.psychodriver.content.terms import THROWN
from rulewright.games.psychodriver.features import hooks
from rulewright.games.psychodriver.features.hooks import ALONGSIDE, SPREAD

COMBO = FEATURES["combo"].question


def numbers_of(weapon: Armament, mode: str | None) -> Reach:
    return weapon.thrown if weapon.thrown and mode == THROWN else weapon


def strike_with(
    unit: Unit, weapon: Armament, target: str, granted_by: str | None, mode: str | None = None, grip: int = 0
) -> Strike:
    numbers = numbers_of(weapon, mode)
    return Strike(
        unit.id,
        target,
        weapon.id,
        "melee" if weapon.kind == "melee" and mode != THROWN else "ranged",
        to_hit=tuple(numbers.to_hit.items()),
        damage=tuple(numbers.damage.items()),
        weapon=weapon,
        mode=mode,
        hands=grip or hands.default_grip(unit, weapon),
        granted_by=granted_by,
        origin=f"{granted_by}:{weapon.id}",
    )


def weapon_of(strike: Strike) -> Armament:
    assert strike.weapon
    return strike.weapon


def follow_up(strike: Strike, target: Unit, feature: str, string: int = 1) -> Queued:
    """A free attack that keeps the grip, the mode and the stated dice of the one that earned it."""
    fresh = strike.but(dice=(), area=False, roll=None, shared_with=(), hit=False, critical=False)
    return Queued(fire, fresh.but(target=target.id, granted_by=feature, follows=True, string=string))


def can_follow(scene: Scene, strike: Strike) -> bool:
    """Whether the attacker could use the weapon again at once."""
    unit, weapon = scene.unit(strike.attacker), weapon_of(strike)
    return unit.active and hands.is_ready(unit, weapon) and not hands.is_companion(weapon) and not strike.roll


def fire(scene: Scene, strike: Strike) -> None:
    """Spends the shot, and strikes all whom it reaches. A reaction may since have made that impossible."""
    unit, weapon = scene.unit(strike.attacker), weapon_of(strike)
    target = None if strike.area else scene.unit(strike.target)
    objection = target and targeting.objection(scene, unit, target, numbers_of(weapon, strike.mode).range)
    if objection or not (unit.active and hands.is_ready(unit, weapon)):
        why = objection.detail if objection else f"{unit} can no longer use the {weapon.name}."
        line, words = "{actor}'s attack comes to nothing.[ {why}]", scene.reason(unit, target, why)
        scene.tell("interrupted", line, words, actor=unit.id, weapon=weapon.id)
        return None
    if weapon.loading:
        unit.fired[weapon.id] = unit.fired.get(weapon.id, 0) + 1
    if weapon.id in unit.ammo:
        unit.ammo[weapon.id] -= 1
    targeting.reveal(scene, unit, weapon.traits)
    if strike.mode == THROWN and target:
        lands = target.body.nearest(unit.body) if scene.on_grid else None
        hands.let_go(unit, weapon.id, lands)
        scene.announce(
            unit, "{actor} throws the {arm}.", {"arm": weapon.name}, feature=THROWN, weapon=weapon.id
        )
    carried = [trait for other in unit.weapons for trait in other.traits]
    if not (FEATURES.owners(ALONGSIDE).isdisjoint(carried) or hands.is_companion(weapon)):
        scene.next(*(Queued(run, strike) for _, run in FEATURES.table(tuple(carried))[ALONGSIDE]))
    for _, spread in FEATURES.table(weapon.traits).get(SPREAD, ()):
        if (strikes := spread(scene, strike)) is not None:
            return launch(scene, *strikes)
    return scene.next(Queued(resolve, strike))


def _combo(scene: Scene, strike: Strike) -> None:
    if not can_follow(scene, strike):
        return
    unit = scene.unit(strike.attacker)
    among = targeting.reachable(scene, unit, weapon_of(strike).range, scene.unit(strike.target))
    if target := scene.choose(unit, COMBO, "A critical hit. Make a free attack?", among):
        scene.next(follow_up(strike, target, "combo", strike.string + 1))


def launch(scene: Scene, *strikes: Strike) -> None:
    scene.next(*(Queued(resolve, strike) for strike in strikes))


def resolve(scene: Scene, strike: Strike) -> None:
    """One strike from start to finish: reactions, the roll, the damage, and what follows from it."""
    attacker, target = scene.unit(strike.attacker), scene.unit(strike.target)
    if target.status == "dead" or not (attacker.active or strike.area):
        return
    table = hooks_in_place(scene, attacker, strike.weapon.traits if strike.weapon else ())
    live = LiveStrike(scene, strike, attacker, target, target, table)
    # What it sets off, such as a counter-attack, comes before its own free attacks.
    waiting, scene.queue = scene.queue, []
    outer, scene.blind_side = scene.blind_side, attacker.side if live.is_blind else None
    hooks.ATTACKED.fire(target.hooks, live)
    if strike.to_hit is not None and (roll := roll_to_hit(live, strike.to_hit)) and strike.shared_with:
        launch(
            scene,
            *(strike.but(target=id, area=True, roll=roll, shared_with=()) for id in strike.shared_with),
        )
    if live.hit:
        land(live)
    elif strike.miss_damage:
        deal(scene, target, [part(strike.source, strike.miss_damage)], source_of(live))
    hooks.STRUCK.fire(table, live)
    is_blind, scene.blind_side = scene.is_blind(attacker), outer
    if strike.weapon and not is_blind:
        follow_ups = [_combo] if live.critical and strike.kind == "melee" else []
        follow_ups += [run for _, run in table.get(hooks.FOLLOW_UP, ())]
        if follow_ups:
            done = strike.but(hit=live.hit, critical=live.critical)
            scene.queue += [Queued(run, done) for run in follow_ups]
    scene.queue += waiting
