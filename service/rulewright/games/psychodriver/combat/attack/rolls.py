"""The d20 roll behind every attack and check in a fight, and the STYLE tokens that overrule it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rulewright.dice.quantities import Dice, Rolled
from rulewright.engine.events.model import Facts
from rulewright.engine.events.narration import UNSEEN
from rulewright.engine.features.evaluate import Circumstances
from rulewright.engine.ledger import Part, part, total
from rulewright.games.psychodriver.combat.attack.model import Amounts, Roll
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.combat.statuses import added
from rulewright.games.psychodriver.combat.tactics import advice
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.games.psychodriver.content.terms import TARGET
from rulewright.games.psychodriver.features.hooks import CHECK, CHECK_DICE, ROLL_DICE, ROLL_FLAT
from rulewright.refusal import Refusal

STYLE = FEATURES["style"].question
MOST_DICE = 100
CRITICAL_ABOVE = 20
DEGREE = 2


def d20(dice: Dice, net: int) -> Rolled:
    face = dice.die(20)
    if not net:
        return Rolled(face, (face,))
    extra = dice.highest(min(abs(net), MOST_DICE), 6)
    return Rolled(face + (extra.value if net > 0 else -extra.value), (face, *extra.faces))


def verdict(total: int, number: int, by_degrees: bool) -> tuple[bool, bool, int]:
    """All that an attack's roll decides: the hit, the critical, and any degrees of success."""
    if total < number:
        return False, False, 0
    return True, total > CRITICAL_ABOVE, (total - number) // DEGREE if by_degrees else 0


@dataclass(slots=True, unsafe_hash=True)
class _Judged:
    """Odds take all rolls with one verdict as one outcome, so a blow has three where its d20 has twenty."""

    verdict: tuple[bool, bool, int]
    rolled: Rolled = field(compare=False)


def _judged(dice: Dice, net: int, flat: int, number: int, by_degrees: bool) -> _Judged:
    rolled = dice.quantity(d20, net)
    return _Judged(verdict(rolled.value + flat, number, by_degrees), rolled)


def stated_dice(scene: Scene) -> Amounts:
    bonus, penalty = scene.said.get("bonus"), scene.said.get("penalty")
    return ((("bonus", bonus),) if bonus else ()) + ((("penalty", -penalty),) if penalty else ())


def roll(
    scene: Scene,
    unit: Unit,
    flat: Sequence[Part],
    dice: Sequence[Part],
    acting: bool = True,
    against: tuple[int, bool] | None = None,
) -> tuple[Roll, Facts]:
    """Rolls with whatever affects all of the unit's actions, unless it is only resisting.

    With `against`, the rest of `verdict`'s arguments, the caller may act on nothing but the verdict.
    """
    table = unit.hooks if acting else {}
    flat = [*flat, *added(ROLL_FLAT, table, scene, unit)]
    dice = [*dice, *added(ROLL_DICE, table, scene, unit)]
    net, bonus = total(dice), total(flat)
    rolled = (
        scene.dice.quantity(_judged, net, bonus, *against).rolled
        if against
        else scene.dice.quantity(d20, net)
    )
    parts = [part("d20", rolled.faces[0]), *flat]
    if net:
        parts.append(part("bonus" if net > 0 else "penalty", rolled.value - rolled.faces[0]))
    facts: Facts = {"total": rolled.value + bonus, "parts": parts, "faces": list(rolled.faces)}
    if dice:
        facts["bonus_dice"] = dice
    return Roll(facts["total"]), facts


def spend_style(scene: Scene, unit: Unit, what: str, other: Unit | None = None) -> None:
    unit.style -= 1
    scene.tell(
        "style",
        "{actor} spends a STYLE token " + what + ".",
        {"other": other},
        actor=unit.id,
        feature="style",
        amount=1,
        pool="style",
        left=unit.style,
    )


def check_style(unit: Unit) -> None:
    if not unit.style:
        raise Refusal("not_allowed", f"{unit} has no STYLE token.", ruling="style")


def name_a_token(scene: Scene, unit: Unit) -> Callable[[], None]:
    check_style(unit)
    return lambda: scene.marks.add((unit.id, "style"))


def forced(scene: Scene, unit: Unit) -> bool:
    """Whether a token named on the action makes this roll succeed, with no die rolled."""
    if (unit.id, "style") not in scene.marks or not unit.style or scene.is_blind(unit):
        return False
    scene.marks.remove((unit.id, "style"))
    spend_style(scene, unit, "to succeed")
    return True


def foiled(
    scene: Scene, unit: Unit, rolled: int, what: str, victims: Sequence[Unit], beats_first: bool = True
) -> bool:
    """Whether an enemy spends a token to make a roll fail, now that it has succeeded.

    One that counts against several whom the enemy sees is put to it however it went against the first.
    """
    for holder in scene.by_turn([each for each in scene.units if each.offer_style]):
        if not (holder.style and holder.active and holder.side != unit.side):
            continue
        seen = [each for each in victims if not each.hidden_from(holder)]
        if not (seen if victims else not unit.hidden):
            continue  # It knows nothing of the roll.
        victim = seen[0] if seen else None
        if not beats_first and len(seen) == 1 and victim is victims[0]:
            continue
        result = rolled if scene.knows(holder, unit) else "a success"
        whom = f" {victim}" if victim else ""
        who = UNSEEN.capitalize() if unit.hidden else unit
        text = f"{who} rolls {result} {what}{whom}. Spend a STYLE token to make it fail?"
        if scene.offer(holder, STYLE, text, None, partial(advice.on_foiling, holder, victim)):
            spend_style(scene, holder, "to make {other}'s roll fail", unit)
            return True
    return False


def check(
    scene: Scene,
    unit: Unit,
    what: str,
    feature: str,
    flat: list[Part],
    dice: list[Part],
    acting: bool = True,
    other: Unit | None = None,
) -> bool:
    """A check against 10. `what` and then `other` complete "It rolls to"."""
    facts: Facts = {}
    if forced(scene, unit):
        success = True
    else:
        tags = () if acting else ("resist_trauma",)
        now = Circumstances(unit, None, scene.dice, scene, check=[each["source"] for each in flat], tags=tags)
        flat, dice = flat + CHECK.parts(unit.hooks, now), dice + CHECK_DICE.parts(unit.hooks, now)
        result, facts = roll(scene, unit, flat, dice, acting)
        success = result.beats(TARGET) and not foiled(
            scene, unit, result.total, f"to {what}", [other] if other else []
        )
    facts |= {"actor": unit.id, "feature": feature, "target_number": TARGET, "success": success}
    tried = "{actor} rolls[ {total}]" if "total" in facts else "{actor} needs no roll"
    words = {"what": what, "other": other, "outcome": "passes" if success else "fails"}
    scene.tell("check", tried + " to {what}[ {other}], and {outcome}.", words, **facts)
    return success
