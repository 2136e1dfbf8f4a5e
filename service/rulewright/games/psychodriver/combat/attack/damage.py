"""What a hit deals, and who takes it."""

from copy import copy
from functools import cache

from rulewright.engine.events.narration import owned
from rulewright.engine.features import happenings
from rulewright.engine.features.happenings import after_hit
from rulewright.engine.features.hooks import HookTable
from rulewright.engine.ledger import Part, part, total
from rulewright.games.psychodriver.combat.attack.model import DamageSource, LiveStrike, as_parts
from rulewright.games.psychodriver.combat.attack.rolls import MOST_DICE
from rulewright.games.psychodriver.combat.attack.to_hit import helpers
from rulewright.games.psychodriver.combat.statuses import added, feature_of, parts_of
from rulewright.games.psychodriver.combat.wounds import deal
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.games.psychodriver.features import hooks

DOUBLED_FROM = 3


def land(live: LiveStrike) -> None:
    strike, was_up = live.strike, live.target.active
    if strike.damage is not None:
        hurt(live, as_parts(strike.damage))
    if strike.on_hit:
        strike.on_hit(live)
    hooks.HIT.fire(live.hooks, live)
    victim = live.victim
    if strike.to_hit is not None and _has_happenings(live.hooks, victim.hooks):
        # Whoever steps in front of the target is up.
        dropped = not victim.active and (was_up or victim is not live.target)
        after_hit(live.circumstances(), live.hooks, victim.hooks, dropped)


def _has_happenings(attackers: HookTable, victims: HookTable) -> bool:
    return happenings.HIT in attackers or happenings.DROPS in attackers or happenings.IS_HIT in victims


@cache
def _reactions() -> list[str]:
    return FEATURES.having(hooks.HIT_DECLARED)


def _let_react(live: LiveStrike) -> None:
    """Each feature has its say for the whole side, before the next feature does."""
    hook = hooks.HIT_DECLARED
    side = helpers(live.scene, live.target, hook, live.attacker)
    if not FEATURES.owners(hook).isdisjoint(live.target.features):
        side.insert(0, live.target)
    for id in _reactions() if side else ():
        for unit in side:
            if unit.active and id in unit.features:
                hook.fire(FEATURES.table((id,)), live, unit)


def hurt(live: LiveStrike, parts: list[Part]) -> None:
    """Lets the target's side react, adds all that raises the damage, and deals it."""
    scene, strike = live.scene, live.strike
    _let_react(live)
    if strike.damage_die:
        parts = [part(strike.source, scene.dice.die(strike.damage_die)), *parts]
    if strike.to_hit is not None:
        parts += _bonus_damage(live) + added(hooks.DAMAGE, live.hooks, live)
    if strike.kind == "ranged" and live.degrees:
        parts.append(part("point_shot", live.degrees))
    if strike.string >= DOUBLED_FROM and total(parts) > 0:
        parts.append(part("combo", total(parts)))
    parts += added(hooks.DAMAGE_TAKEN, live.victim.hooks, live)
    share_out(live, parts, source_of(live))


def share_out(live: LiveStrike, parts: list[Part], source: DamageSource) -> None:
    """Of an odd amount that is split, the one who was hit takes the larger half."""
    shares = []
    for tag, sharer in hooks.SHARED.results(live.victim.hooks, live):
        if sharer and (whole := total(parts)) > 0:
            shares.append((sharer, [*parts, part(feature_of(tag), whole // 2 - whole)]))
            parts = [*parts, *parts_of([(tag, -(whole // 2))])]
    for victim, share in [(live.victim, parts), *shares]:
        deal(live.scene, victim, share, source)


def _bonus_damage(live: LiveStrike) -> list[Part]:
    dice = added(hooks.DAMAGE_DICE, live.hooks, live)
    for ally in helpers(live.scene, live.attacker, hooks.ALLY_DAMAGE_DICE):
        dice += owned(added(hooks.ALLY_DAMAGE_DICE, ally.hooks, live, ally), ally, "help")
    if not (dice and total(dice)):
        return []
    sign = 1 if total(dice) > 0 else -1
    sources = [each for each in dice for _ in range(sign * each["amount"])]
    # Of several BONUS dice only the highest counts, so the amount goes to the one whose die that is.
    rolled = live.scene.dice.highest(min(abs(total(dice)), MOST_DICE), 6)
    counted = copy(sources[rolled.faces.index(rolled.value)])
    counted["amount"] = sign * rolled.value
    return [counted]


def source_of(live: LiveStrike) -> DamageSource:
    strike = live.strike
    return DamageSource(
        actor=strike.attacker,
        feature=strike.granted_by if strike.weapon else strike.source,
        weapon=strike.source if strike.weapon else None,
        pierced_by=strike.source if strike.pierces else hooks.PIERCES.first(live.hooks, live),
        psychic=strike.kind == "psi",
        attack=True,
    )
