"""What every action of a turn goes through: its cost in action points or strain, and its limits."""

from collections.abc import Callable
from typing import Any

from rulewright.engine.combat.actions import Plan
from rulewright.engine.ledger import part
from rulewright.games.psychodriver.combat.attack.hands import ACTED
from rulewright.games.psychodriver.combat.attack.model import DamageSource, Queued, Strike
from rulewright.games.psychodriver.combat.attack.reactions import spring_marks
from rulewright.games.psychodriver.combat.attack.rolls import name_a_token
from rulewright.games.psychodriver.combat.events import plural
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.combat.wounds import wound
from rulewright.games.psychodriver.content.catalog import FEATURE_NAMES, FEATURES
from rulewright.games.psychodriver.features.hooks import ACTING, DECLARED
from rulewright.refusal import Refusal

ACTION_POINTS = 3
STRAIN_DAMAGE = 3
_CALLED_BY = {entry.action_flag: entry.id for entry in FEATURE_NAMES if entry.action_flag}
_NOTES = {"copilot": ", as the second mind", "strain": ", paid in strain"}
_FOR_A_ROLL = ("style", "bonus", "penalty", "cover")
_FLAGS = tuple({*_FOR_A_ROLL, *_CALLED_BY, *_NOTES})


def actor_of(scene: Scene) -> Unit:
    assert scene.actor
    return scene.actor


def can_strain(unit: Unit, cost: int) -> bool:
    return "strain" not in unit.used and unit.strain >= cost


def is_called_on(unit: Unit, flag: str) -> bool:
    """Whether the feature behind an action's flag is used up."""
    return _CALLED_BY[flag] in unit.used


def check_cost(unit: Unit, cost: int, strain: bool) -> None:
    if not strain:
        if cost > unit.action_points:
            detail = f"That costs {cost} action point{plural(cost)}, and {unit} has {unit.action_points}."
            raise Refusal("not_enough_actions", detail)
    elif not cost:
        raise Refusal("not_allowed", "That is free, so there is nothing for strain to pay.", ruling="strain")
    elif "strain" in unit.used:
        raise Refusal("already_used", f"{unit} has already strained this turn.", ruling="strain")
    elif not can_strain(unit, cost):
        raise Refusal("not_enough_strain", f"That costs {cost} strain, and {unit} has {unit.strain}.")


def pay(scene: Scene, unit: Unit, cost: int, strain: bool) -> None:
    if not strain:
        unit.action_points -= cost
        return
    unit.strain -= cost
    unit.used["strain"] = "turn"
    scene.tell(
        "strain",
        "{actor} spends {amount} strain and has {left}.",
        actor=unit.id,
        amount=cost,
        pool="strain",
        left=unit.strain,
    )
    if not unit.strain:
        scene.last.append(Queued(_overstrain, Strike(unit.id, unit.id, "strain")))


def _overstrain(scene: Scene, strike: Strike) -> None:
    unit = scene.unit(strike.target)
    if unit.status != "dead":
        parts = [part("d6", scene.dice.die(6)), part("strain", STRAIN_DAMAGE)]
        wound(scene, unit, parts, DamageSource(unit.id, "strain"))


def turn_plan(
    scene: Scene,
    label: str,
    cost: int,
    do: Callable[[], object],
    *,
    once: str | None = None,
    rolls: bool = False,
    recheck: Callable[[], object] = lambda: None,
    moving: bool = False,
    idle: bool = False,
    **shown: Any,
) -> Plan:
    """Checks what all actions share.

    `once` names one that cannot repeat in a turn, and `recheck` refuses if a reaction has made it illegal.
    An `idle` one, such as talking, springs no mark and leaves the turn at its start.
    """
    unit, said = actor_of(scene), scene.said
    strain, flagged = bool(said.get("strain")), any(map(said.get, _FLAGS))
    if once in unit.used:
        raise Refusal("already_used", f"{unit} has already done that this turn.", ruling="repeats")
    if not (moving or idle) and scene.outside(unit):
        raise Refusal("not_allowed", f"{unit} must come back onto the map to do anything but move.")
    for field in _FOR_A_ROLL if flagged and not rolls else ():
        if said.get(field):
            raise Refusal("not_allowed", f"This action makes no roll, so `{field}` has no use.")
    check_cost(unit, cost, strain)
    riders = _riders(scene, unit) if flagged else ()

    def perform() -> None:
        pay(scene, unit, cost, strain)
        for rider in riders:
            rider()
        if once:
            unit.used[once] = "turn"
        if idle or _begins(scene, unit, recheck, moving):
            do()

    for flag, note in _NOTES.items() if flagged else ():
        if said.get(flag):
            label += note
    return Plan(label, perform, cost, **shown)


def _riders(scene: Scene, unit: Unit) -> list[Callable[[], None]]:
    """What the action's flags do as it begins."""
    riders = [name_a_token(scene, unit)] if scene.said.get("style") else []
    for flag, id in _CALLED_BY.items():
        if scene.said.get(flag):
            riders += [rider for _, rider in DECLARED.results(FEATURES.table((id,)), scene, unit)]
    return riders


def _begins(scene: Scene, unit: Unit, recheck: Callable[[], object], moving: bool) -> bool:
    unit.used[ACTED] = "turn"
    ACTING.fire(unit.hooks, scene, unit)
    if moving or not spring_marks(scene, unit):
        return True
    try:
        if not unit.active:
            raise Refusal("not_allowed", f"{unit} is {unit.status}.")
        recheck()
    except Refusal as refusal:
        words = scene.reason(unit, scene.aimed_at, refusal.detail)
        scene.tell("interrupted", "{actor}'s action comes to nothing.[ {why}]", words, actor=unit.id)
        return False
    return True
