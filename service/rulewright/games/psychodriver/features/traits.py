"""Weapon traits that change one attack. Flat bonuses, ranges and Loading are numbers on the weapon."""

from collections.abc import Callable

from rulewright.engine.combat.questions import ACCEPT
from rulewright.engine.ledger import part
from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.actions import economy
from rulewright.games.psychodriver.combat.attack.damage import share_out
from rulewright.games.psychodriver.combat.attack.model import DamageSource, LiveStrike, Mode
from rulewright.games.psychodriver.combat.ground.pushing import push
from rulewright.games.psychodriver.combat.limits import is_spent, spend
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Armament, Unit
from rulewright.games.psychodriver.combat.tactics import advice
from rulewright.games.psychodriver.content.catalog import FEATURES, WEAPONS
from rulewright.games.psychodriver.features import hooks

PILEBUNKER = FEATURES["pilebunker"].question
PILEBUNKER_DAMAGE = 5


@FEATURES["fire_selector"].on(hooks.MODES, order=1)
def fire_selector() -> dict[str, Mode]:
    return {
        "semi_auto": Mode("fire_selector", "semi-auto", usual=True),
        "burst": Mode("fire_selector", "in a burst"),
    }


@FEATURES["fire_selector"].on(hooks.DAMAGE)
def burst(live: LiveStrike) -> int:
    extra = live.scene.state.house_rules.burst_fire_damage - WEAPONS["battle_rifle"].damage
    return extra if live.strike.mode == "burst" else 0


@FEATURES["quickdraw"].on(hooks.FREE_SWAP)
def quickdraw(unit: Unit, weapon: Armament) -> Callable[[], None] | None:
    return None if is_spent(unit, "quickdraw", weapon) else lambda: spend(unit, "quickdraw", weapon=weapon)


@FEATURES["integral_suppressor"].on(hooks.STAYS_HIDDEN)
def integral_suppressor(scene: Scene, unit: Unit) -> bool:
    return True


@FEATURES["armor_piercing"].on(hooks.PIERCES)
@FEATURES["super_sharp"].on(hooks.PIERCES)
def ignores_armor(live: LiveStrike) -> bool:
    return True


@FEATURES["pilebunker"].on(hooks.HIT)
def pilebunker(live: LiveStrike) -> None:
    scene, unit = live.scene, live.attacker
    if unit.id != scene.state.turn or live.victim.status == "dead" or scene.is_blind(unit):
        return
    options = {ACCEPT: "Spend an action point"} if unit.action_points else {}
    options |= {"strain": "Spend a point of strain"} if economy.can_strain(unit, 1) else {}
    if options and (
        choice := scene.offer(
            unit,
            PILEBUNKER,
            f"Fire the tip into {scene.name(live.victim, unit)}?",
            options,
            lambda: advice.on_paying_for_more(unit, live.victim),
        )
    ):
        economy.pay(scene, unit, 1, strain=choice == "strain")
        source = DamageSource(unit.id, "pilebunker", live.strike.source, pierced_by="pilebunker", attack=True)
        share_out(live, [part("pilebunker", PILEBUNKER_DAMAGE)], source)


@FEATURES["crushing"].on(hooks.HIT)
def crushing(live: LiveStrike) -> None:
    if live.victim.active:
        statuses.give(live.scene, live.victim, "crushed", live.attacker)


@FEATURES["blowback"].on(hooks.HIT)
def blowback(live: LiveStrike) -> None:
    if live.victim.status != "dead":
        push(live.scene, live.victim, live.attacker, "blowback", 1)


@FEATURES["crushed"].on(hooks.ROLL_DICE)
@FEATURES["suppressed"].on(hooks.ROLL_DICE)
@FEATURES["dazzled"].on(hooks.ROLL_DICE)
def hampered(scene: Scene, unit: Unit) -> int:
    return -1
