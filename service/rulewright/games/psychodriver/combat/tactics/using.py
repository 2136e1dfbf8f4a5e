"""Which item, talent or power to use, and on whom. Each is weighed by its `hint`, or by its effects."""

from collections.abc import Callable, Iterator
from typing import Any

from rulewright.engine.combat.uses import check_ready
from rulewright.games.psychodriver.combat.actions.model import Use
from rulewright.games.psychodriver.combat.ground.layout import line
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.combat.tactics.advice import harm_done, is_thrifty
from rulewright.games.psychodriver.combat.tactics.attacking import MOST_TARGETS_WEIGHED, Choice
from rulewright.games.psychodriver.combat.tactics.kit import Tool
from rulewright.games.psychodriver.combat.tactics.outlook import Outlook, payment
from rulewright.games.psychodriver.content.entries import Purpose
from rulewright.refusal import Refusal

WAKING_WORTH = 15
"""An ally who is back up acts again, and draws an attack."""
STRAIN_WORTH = 3
"""It strains for nothing that is worth less."""
BYSTANDER_SHARE = 0.6
ENGAGED_WITHIN = 12

Aimed = tuple[float, dict[str, Any]] | None
"""What a use would be worth, and its fields."""


def is_at_hand(now: Outlook, tool: Tool) -> bool:
    unit, grant = now.unit, tool.grant
    charges = unit.charges.get(tool.id)
    if tool.id in unit.used or charges == 0:
        return False
    if grant and grant.use:
        try:
            check_ready(unit, grant, grant.use)
        except Refusal:
            return False
    return not (is_thrifty(unit) and (charges or (grant and grant.use and grant.use.consumed)))


def best_uses(now: Outlook, to_beat: float) -> list[Choice]:
    """Those that are worth more than that, the best first."""
    found = []
    for tool in now.kit.tools:
        if tool.worth <= to_beat and not tool.radius and tool not in now.kit.rescues:
            continue
        strain = payment(now.unit, tool.cost)
        aimed = _AIMS[tool.does](now, tool) if strain is not None and is_at_hand(now, tool) else None
        if aimed and aimed[0] > (max(to_beat, STRAIN_WORTH) if strain else to_beat):
            action = Use(actor=now.unit.id, feature=tool.id, strain=strain or None, **aimed[1])
            found.append(Choice(aimed[0], action))
    found.sort(key=lambda choice: -choice.worth)
    return found


def _lacks(unit: Unit, tool: Tool) -> bool:
    has = unit.has if tool.grant else unit.effect
    return not ((unit.effects or unit.conditions or unit.traumas) and any(map(has, tool.gives)))


def _at_enemies(now: Outlook, tool: Tool) -> Aimed:
    among = now.targets if tool.does == "harm" else [each for each in now.targets if _lacks(each, tool)]
    if not tool.reach:  # It spreads from its user, and so catches that one too.
        hit = len(now.caught(now.unit, tool.radius, among))
        pays = hit > len(now.caught(now.unit, tool.radius, now.side())) and now.unit.hp > tool.worth
        return (tool.worth * (hit - 1), {}) if pays else None
    if not tool.radius:
        return next(((tool.worth, {"target": each.id}) for each in now.in_reach(among, tool.reach, 1)), None)
    best: Aimed = None
    for target in now.in_reach(among, tool.reach, MOST_TARGETS_WEIGHED):
        # An area is weaker at its edge, and those there may move before it matters.
        worth = tool.worth * (1 + BYSTANDER_SHARE * (len(now.caught(target, tool.radius, among)) - 1))
        spares_friends = tool.does == "hinder" and not tool.grant
        if not (best and best[0] >= worth) and (
            spares_friends or not now.caught(target, tool.radius, now.side())
        ):
            best = worth, {"target": target.id} if now.body else {"target": target.id, "targets": [target.id]}
    return best


def _punishing(now: Outlook, tool: Tool) -> Aimed:
    """For what strikes all whom this combatant has wounded with a power, on this turn."""
    psychic = any(other.id in now.unit.used and other.does == "harm" for other in now.kit.tools)
    if not (psychic and now.targets):
        return None
    return tool.worth, {} if now.body else {"target": now.targets[0].id}


def _undoing(now: Outlook, tool: Tool) -> Aimed:
    for target in now.targets:
        deeds = target.deeds and target.deeds_known_to(now.unit)
        harm = max((harm_done(now.fight, now.unit, deed) for deed in deeds), default=0)
        if harm > 0 and now.reaches(target, tool.reach):
            return harm * tool.worth, {"target": target.id}
    return None


def patients(now: Outlook, tool: Tool) -> Iterator[tuple[float, Unit]]:
    """Those of its side who need it, each with what it would be worth."""
    unit, wakes = now.unit, now.fight.state.house_rules.healing_wakes
    for each in now.side():
        if tool.does == "give_hp" and (each.active or unit.is_critical()):
            continue
        if not each.active:
            if wakes:
                yield tool.worth + WAKING_WORTH, each
        elif each.hp * 2 <= each.max_hp:
            yield min(tool.worth, each.max_hp - each.hp) * (1 if each.is_critical() else 0.7), each


def _healing(now: Outlook, tool: Tool) -> Aimed:
    near = [each for each in patients(now, tool) if each[1] is now.unit or now.reaches(each[1], tool.reach)]
    near = [each for each in near if tool.reach or each[1] is now.unit]
    if not near:
        return None
    worth, patient = max(near, key=lambda each: each[0])
    return worth, {"target": patient.id} | ({"amount": now.unit.hp // 3} if tool.does == "give_hp" else {})


def _engaged(now: Outlook) -> bool:
    return bool(now.in_reach(now.targets, ENGAGED_WITHIN, 1))


def _on_itself(now: Outlook, tool: Tool) -> Aimed:
    main = now.kit.ways[0] if now.kit.ways else None
    suits = tool.does != "boost_melee" or (main and main.weapon.kind == "melee")
    if not (suits and _lacks(now.unit, tool) and _engaged(now)):
        return None
    return tool.worth, {"target": now.unit.id} if tool.grant else {}


def _hastening(now: Outlook, tool: Tool) -> Aimed:
    """Only when the enemy is still a Sprint away."""
    far = now.body and now.targets and min(map(now.gap, now.targets)) > 2 * now.unit.speed
    return (tool.worth, {}) if far and _lacks(now.unit, tool) else None


def _on_an_ally(now: Outlook, tool: Tool) -> Aimed:
    allies = [each for each in now.fight.allies(now.unit) if _lacks(each, tool)]
    ally = next(iter(now.in_reach(allies, tool.reach, 1)), None) if _engaged(now) else None
    return (tool.worth, {"target": ally.id}) if ally else None


def _building(now: Outlook, tool: Tool) -> Aimed:
    """Cover just in front of it, against the nearest enemy who is shooting from afar."""
    unit, body, ground = now.unit, now.body, now.ground
    shooter = next((each for each in now.targets if shoots(each) and now.reaches(each, ENGAGED_WITHIN)), None)
    if body is None or shooter is None or not shoots(unit):
        return None
    if now.gap(shooter) <= 3 or ground.covers(body, shooter.body):
        return None
    start = body.nearest(shooter.body)
    return tool.worth, {"at": next(line(start, shooter.body[:2]))[0]}


def shoots(unit: Unit) -> bool:
    """Whether it is seen to hold a gun."""
    held = unit.held
    return any(weapon.kind == "gun" for weapon in unit.weapons if weapon.id in held)


def bearers(now: Outlook, tool: Tool) -> list[Unit]:
    """The allies whose bombs it could defuse."""
    unit = now.unit
    near = [each for each in now.fight.units if each.effects and each.side == unit.side and each is not unit]
    return [each for each in near if any(map(each.effect, tool.gives))]


def _defusing(now: Outlook, tool: Tool) -> Aimed:
    near = now.in_reach(bearers(now, tool), tool.reach, 1)
    return (tool.worth, {"target": near[0].id}) if near else None


_AIMS: dict[Purpose, Callable[[Outlook, Tool], Aimed]] = {
    "harm": _at_enemies,
    "hinder": _at_enemies,
    "punish": _punishing,
    "undo": _undoing,
    "heal": _healing,
    "give_hp": _healing,
    "boost": _on_itself,
    "boost_melee": _on_itself,
    "haste": _hastening,
    "aid": _on_an_ally,
    "cover": _building,
    "defuse": _defusing,
}
