"""Talents and mods that work on other minds: orders, songs, rumors and devotion."""

from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.actions.uses import ALLY, ENEMY, NOBODY, OTHER_UNSEEN, Using, usable
from rulewright.games.psychodriver.combat.attack import rolls
from rulewright.games.psychodriver.combat.attack.model import LiveStrike
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.content.catalog import FEATURES, STAT_NAMES
from rulewright.games.psychodriver.content.terms import OPPOSITE, SIDES
from rulewright.games.psychodriver.features import hooks
from rulewright.refusal import Refusal

SAY_AS_I_DO = FEATURES["say_as_i_do"].question


def check_awake(using: Using) -> None:
    if not using.target.active:
        raise Refusal("not_allowed", f"{using.target} is {using.target.status}.")


@usable(FEATURES["do_as_i_say"], ALLY, listed=5, check=check_awake, fields=("text",))
def do_as_i_say(using: Using) -> None:
    line, words = (
        "{target} is {condition}.[ {actor}: {order_given}]",
        {"order_given": using.action.text or None},
    )
    statuses.give(using.scene, using.target, "ordered", using.user, line=line, words=words)


@FEATURES["ordered"].on(hooks.ROLL_DICE)
def follows_orders(scene: Scene, unit: Unit) -> int:
    if scene.is_blind(unit):
        return 0
    statuses.clear(scene, unit, "ordered")
    return 1


@FEATURES["say_as_i_do"].on(hooks.ALLY_DEFENCE_DICE)
def say_as_i_do_in_defence(live: LiveStrike, unit: Unit) -> int:
    return -live.scene.accepts(unit, SAY_AS_I_DO, f"Add a PENALTY to the attack on {live.target}?")


@FEATURES["say_as_i_do"].on(hooks.ALLY_DAMAGE_DICE)
def say_as_i_do_in_attack(live: LiveStrike, unit: Unit) -> int:
    text = f"Add a BONUS to {live.attacker}'s damage?"
    return int(not live.scene.is_blind(unit) and live.scene.accepts(unit, SAY_AS_I_DO, text))


@usable(FEATURES["eyes_on_me"], NOBODY, listed=6, loud=True)
def eyes_on_me(using: Using) -> None:
    statuses.give(using.scene, using.user, "performing", using.user)


@FEATURES["performing"].on(hooks.ATTACKED)
def gains_a_fan(live: LiveStrike) -> None:
    if live.attacker.side != live.target.side and live.attacker.active:
        statuses.give(live.scene, live.attacker, "adoring_fan", live.target)


@FEATURES["adoring_fan"].on(hooks.UNROLLED_AT)
@FEATURES["adoring_fan"].on(hooks.EXPOSED_DICE)
def distracted(live: LiveStrike) -> int:
    fan = live.target.effect("adoring_fan")
    idol = live.scene.find(fan.source) if fan else None
    if live.attacker is idol or not on_the_side_of(idol, live):
        return 0
    statuses.clear(live.scene, live.target, "adoring_fan")
    return 1


def on_the_side_of(source: Unit | None, live: LiveStrike) -> bool:
    """Whether the attacker gains from what `source` did to the target. What the GM set serves any enemy."""
    return live.attacker.side == source.side if source else live.attacker.side != live.target.side


@usable(FEATURES["speaker_system"], ENEMY, listed=7, loud=True)
def speaker_system(using: Using) -> None:
    statuses.give(using.scene, using.target, "disoriented", using.user)


@FEATURES["disoriented"].on(hooks.ROLL_FLAT)
def disoriented(scene: Scene, unit: Unit) -> int:
    return -1


def _check_rumor(using: Using) -> None:
    check_awake(using)
    if f"rumor_has_it@{using.target.id}" in using.user.used:
        raise Refusal("already_used", f"{using.target} has seen through {using.user}'s rumors.")
    if using.action.trait is not None and STAT_NAMES[using.action.trait].id not in SIDES:
        raise Refusal(
            "invalid_choice", "A rumor is rolled with a side of personality.", suggestions=list(SIDES)
        )


@usable(
    FEATURES["rumor_has_it"], OTHER_UNSEEN, listed=8, check=_check_rumor, fields=("trait", "text"), rolls=True
)
def rumor_has_it(using: Using) -> None:
    scene, unit, target = using.scene, using.user, using.target
    stats = scene.mind(unit).stats
    values = {side: stats.get(side, 0) - stats.get(OPPOSITE[side], 0) for side in SIDES}
    side = (
        STAT_NAMES[using.action.trait].id
        if using.action.trait is not None
        else max(SIDES, key=values.__getitem__)
    )
    flat, dice = statuses.parts_of([(side, values[side])]), statuses.parts_of(rolls.stated_dice(scene))
    if rolls.check(scene, unit, "mislead", "rumor_has_it", flat, dice, other=target):
        using.leave_to_gm("{other} believes it. The GM decides how it acts on that.")
    else:
        unit.used[f"rumor_has_it@{target.id}"] = "combat"


@usable(FEATURES["psycho_wave_comms_unit"], NOBODY, listed=9, fields=("text",), cost=0)
def psycho_wave_comms_unit(using: Using) -> None:
    using.leave_to_gm("The GM decides what intel the Handler can give.")


def _check_icon(using: Using) -> None:
    if using.user.doll and "icon_of_devotion" not in using.user.features:
        raise Refusal("not_allowed", f"{using.user} has no Icon of Devotion to invoke.")


@usable(FEATURES["anything_for_love"], NOBODY, listed=10, check=_check_icon, cost=0, any_turn=True)
def anything_for_love(using: Using) -> None:
    statuses.give(using.scene, using.user, "devoted", using.user)


@FEATURES["devoted"].on(hooks.EXTRA_TURN)
def takes_another_turn(scene: Scene, unit: Unit) -> bool:
    statuses.clear(scene, unit, "devoted")
    return True
