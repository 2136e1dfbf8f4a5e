"""Features that stop a hit, or take it for someone else."""

from rulewright.engine.combat.questions import ACCEPT
from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.actions.uses import FRIEND, Using, usable
from rulewright.games.psychodriver.combat.attack.model import DamageSource, LiveStrike
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.combat.tactics import advice
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.games.psychodriver.features import hooks

JUST_A_LITTLE_GUY = FEATURES["just_a_little_guy"].question
MARTYR_COMPLEX = FEATURES["martyr_complex"].question
PSYCHO_ABSOLVER = FEATURES["psycho_absolver"].question
BULWARK = FEATURES["bulwark"].question
I_AM_YOUR_SHIELD = FEATURES["i_am_your_shield"].question
ABSOLVER_POINTS = 6
HOLOGRAPHIC_ARMOR = 4
BULWARK_ARMOR = 6
MOST_OWED = 1_000


@FEATURES["just_a_little_guy"].on(hooks.TARGETED)
def just_a_little_guy(live: LiveStrike) -> bool:
    scene, unit, enemy = live.scene, live.target, live.attacker
    key = f"just_a_little_guy@{enemy.id}"
    if enemy.side == unit.side or key in unit.used:
        return False
    if not scene.accepts(
        unit, JUST_A_LITTLE_GUY, f"Plead with {scene.name(enemy, unit)}, so that the attack misses?"
    ):
        return False
    unit.used[key] = "combat"
    if statuses.shrugs_off(scene, enemy, "moved by a plea"):
        return False
    line = "{target} would rather leave {actor} alone. The GM decides whom it turns to."
    scene.tell("gm_decision", line, actor=unit.id, target=enemy.id, feature="just_a_little_guy")
    return True


@FEATURES["martyr_complex"].on(hooks.HIT_DECLARED)
def martyr_complex(live: LiveStrike, unit: Unit) -> None:
    scene, ally = live.scene, live.target
    # There is no jumping in the way of damage that the hit only leads to, such as a collision.
    if unit is ally or live.victim is not ally or live.strike.damage is None:
        return
    beside = scene.known(
        scene.adjacent(unit, ally), unit, "martyr_complex", "who is `adjacent` to {about}", ally
    )
    if beside and scene.accepts(
        unit, MARTYR_COMPLEX, f"Take the hit for {ally}?", advice=lambda: advice.on_taking_a_hit(unit, ally)
    ):
        live.victim = unit
        scene.announce(unit, "{actor} jumps in front of {target}.", feature="martyr_complex", target=ally.id)
        statuses.give(
            scene, unit, "martyred", unit, amount=min(statuses.amount_of(unit, "martyred") + 1, MOST_OWED)
        )


def _martyrs_bonus(scene: Scene, unit: Unit, roll: str) -> int:
    options = {ACCEPT: f"Add it to {roll}", "keep": "Keep it for later"}
    if (
        unit.id != scene.state.turn
        or scene.is_blind(unit)
        or scene.ask(unit, MARTYR_COMPLEX, "Use a martyr's BONUS?", options) != ACCEPT
    ):
        return 0
    statuses.wear(scene, unit, "martyred")
    return 1


@FEATURES["martyred"].on(hooks.ROLL_DICE)
def martyrs_roll(scene: Scene, unit: Unit) -> int:
    return _martyrs_bonus(scene, unit, "this roll")


@FEATURES["martyred"].on(hooks.DAMAGE_DICE)
def martyrs_damage(live: LiveStrike) -> int:
    return _martyrs_bonus(live.scene, live.attacker, "the damage") if live.attacker.effect("martyred") else 0


@FEATURES["psycho_absolver"].on(hooks.HIT_DECLARED)
def psycho_absolver(live: LiveStrike, unit: Unit) -> None:
    scene, victim = live.scene, live.victim
    if "psycho_absolver" in unit.used or statuses.amount_of(victim, "psi_shielded") >= ABSOLVER_POINTS:
        return
    seen = scene.known(
        scene.sees(unit, victim), unit, "psycho_absolver", "whether {about} is `in_sight`", victim
    )
    if seen and scene.accepts(
        unit,
        PSYCHO_ABSOLVER,
        f"Shield {victim} from up to {ABSOLVER_POINTS} damage?",
        advice=lambda: advice.only_if(victim.active),
    ):
        statuses.give(scene, victim, "psi_shielded", unit, amount=ABSOLVER_POINTS)


@FEATURES["psi_shielded"].on(hooks.SHIELD)
def psychic_shield(scene: Scene, unit: Unit, source: DamageSource, damage: int) -> int:
    stopped = min(damage, statuses.amount_of(unit, "psi_shielded"))
    statuses.wear(scene, unit, "psi_shielded", stopped)
    return stopped


@usable(FEATURES["holographic_shield_module"], FRIEND, listed=27)
def holographic_shield_module(using: Using) -> None:
    statuses.give(using.scene, using.target, "holo_shielded", using.user, amount=HOLOGRAPHIC_ARMOR)


@FEATURES["holo_shielded"].on(hooks.SHIELD)
def holographic_shield(scene: Scene, unit: Unit, source: DamageSource, damage: int) -> int:
    if source.pierced_by:
        return 0
    stopped = min(damage, statuses.amount_of(unit, "holo_shielded"))
    statuses.clear(scene, unit, "holo_shielded")
    return stopped


@FEATURES["bulwark"].on(hooks.SHIELD)
def bulwark(scene: Scene, unit: Unit, source: DamageSource, damage: int) -> int:
    shield = next(
        (each for each in unit.at_hand() if "bulwark" in each.traits and unit.integrity.get(each.id)), None
    )
    if shield is None or source.pierced_by or not (source.attack and unit.active):
        return 0
    stopped = min(damage, BULWARK_ARMOR, unit.integrity[shield.id])
    if not scene.accepts(
        unit,
        BULWARK,
        f"Block {stopped} of {damage} damage with the {shield.name}?",
        advice=lambda: advice.on_wearing_a_shield(unit, damage),
    ):
        return 0
    left = unit.integrity[shield.id] = unit.integrity[shield.id] - stopped
    line = "{actor}'s {shield} blocks[ {amount}]" + ("[, and has {left} left]." if left else ", and breaks.")
    scene.announce(
        unit,
        line,
        {"shield": shield.name},
        feature="bulwark",
        weapon=shield.id,
        amount=stopped,
        pool="integrity",
        left=left,
    )
    if not left:
        unit.held = [id for id in unit.held if id != shield.id]
    return stopped


@FEATURES["i_am_your_shield"].on(hooks.ROUND_START)
def i_am_your_shield(scene: Scene, unit: Unit) -> None:
    allies = [each for each in scene.allies(unit) if not each.effect("warded")]
    allies.sort(key=lambda each: scene.distance(unit, each) or 0 if scene.on_grid else 0)
    if ward := scene.choose(
        unit,
        I_AM_YOUR_SHIELD,
        "Protect an ally this round?",
        allies,
        advice=lambda: advice.only_if(not unit.is_critical()),
    ):
        statuses.give(scene, ward, "warded", unit)


def _guard(live: LiveStrike, ward: Unit) -> Unit | None:
    """Who protects the ward, if that one is up and beside it."""
    scene, effect = live.scene, ward.effect("warded")
    guard = scene.find(effect.source) if effect else None
    if guard is None or guard is ward or guard is live.attacker or not guard.active or scene.outside(guard):
        return None
    fact = "who is `adjacent` to {about}"
    return guard if scene.known(scene.adjacent(guard, ward), guard, "i_am_your_shield", fact, ward) else None


@FEATURES["warded"].on(hooks.COVER)
def ward_has_cover(live: LiveStrike) -> bool:
    return _guard(live, live.target) is not None


@FEATURES["warded"].on(hooks.SHARED)
def ward_shares_damage(live: LiveStrike) -> Unit | None:
    return _guard(live, live.victim)
