"""The generic actions other than moving and attacking."""

from collections.abc import Callable
from functools import partial

from rulewright.engine.combat.actions import Plan
from rulewright.engine.ledger import part
from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.actions import model as actions
from rulewright.games.psychodriver.combat.actions.economy import actor_of, turn_plan
from rulewright.games.psychodriver.combat.attack import hands
from rulewright.games.psychodriver.combat.attack.fire import launch
from rulewright.games.psychodriver.combat.attack.model import DamageSource, LiveStrike, Strike
from rulewright.games.psychodriver.combat.attack.rolls import check_style, spend_style, stated_dice
from rulewright.games.psychodriver.combat.events import given, plural
from rulewright.games.psychodriver.combat.ground import doors, grid, targeting
from rulewright.games.psychodriver.combat.ground.layout import Gait
from rulewright.games.psychodriver.combat.ground.pushing import away, open_stretch, push
from rulewright.games.psychodriver.combat.ground.segments import DoorState
from rulewright.games.psychodriver.combat.ground.terrain import check_terrain, in_the_way, set_terrain
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Armament, Unit
from rulewright.games.psychodriver.combat.wounds import wound
from rulewright.games.psychodriver.content.catalog import FEATURES, RELOADS, lifted_by
from rulewright.games.psychodriver.content.terms import FATAL_OVERKILL
from rulewright.refusal import Refusal

SHOVE = FEATURES["shove"].question


def _contest(scene: Scene, rule: str, stat: str, reach: int, on_hit: Callable[[LiveStrike], None]) -> Plan:
    """A Shove or a Disarm: an attack roll with a stat as its bonus, and no damage."""
    unit = actor_of(scene)
    target = targeting.enemy_target(scene, unit)

    def aim() -> None:
        targeting.check_target(scene, unit, target, reach)

    def attempt() -> None:
        targeting.reveal(scene, unit)
        to_hit = ((stat, bonus),) if (bonus := scene.mind(unit).stats.get(stat)) else ()
        launch(
            scene, Strike(unit.id, target.id, rule, to_hit=to_hit, stated=stated_dice(scene), on_hit=on_hit)
        )

    aim()
    label = f"{rule.capitalize()} {target}"
    return turn_plan(
        scene, label, 1, attempt, once=rule, rolls=True, recheck=aim, target=target.id, range=reach
    )


def plan_shove(scene: Scene, action: actions.Shove) -> Plan:
    return _contest(scene, "shove", "brawn", 1, _shoved)


def _shoved(live: LiveStrike) -> None:
    scene, unit, target = live.scene, live.attacker, live.target
    has_room = not scene.on_grid or open_stretch(scene, target, away(target, unit, 1), known_to=target)
    options = {"pushed": "Be pushed back one space", "prone": "Be knocked prone"}
    gives_way = has_room and (
        target.effect("prone") or scene.ask(target, SHOVE, "You are shoved.", options) == "pushed"
    )
    if not gives_way or push(scene, target, unit, "shove", 1):  # Someone hidden may be in the way.
        statuses.give(scene, target, "prone", unit)


def plan_disarm(scene: Scene, action: actions.Disarm) -> Plan:
    unit = actor_of(scene)
    target = targeting.enemy_target(scene, unit)
    if _held_by(target, action.weapon) is None:
        raise Refusal("not_allowed", f"{target} is not holding {'that' if action.weapon else 'a'} weapon.")
    if action.at is not None and action.at == target.position:
        raise Refusal("not_allowed", "`at` gives a direction, so it cannot be the target's own space.")
    return _contest(scene, "disarm", "swiftness", disarming_reach(unit)[0], _disarmed)


def disarming_reach(unit: Unit) -> tuple[int, str]:
    chains = [
        (each.range, trait) for each in unit.at_hand() if (trait := lifted_by("disarm_range", each.traits))
    ]
    return max(chains, default=(1, "disarm"))


def _held_by(unit: Unit, name: str | None) -> Armament | None:
    held = [each for each in unit.at_hand() if not each.integrated]
    return next(iter(held), None) if name is None else hands.named(held, name)


def _disarmed(live: LiveStrike) -> None:
    scene, unit, target = live.scene, live.attacker, live.target
    weapon = _held_by(target, scene.said["weapon"])
    if weapon is None:
        return
    length, lands = scene.dice.die(3), None
    if scene.on_grid:
        lands, ground, at = target.body[:2], scene.state.map, scene.said["at"]
        for space in grid.ray(lands, at, length) if at else away(target, unit, length):
            if space not in ground.layout.exits[Gait()][lands]:
                break
            lands = space
    hands.let_go(target, weapon.id, lands)
    feature = "disarm" if scene.adjacent(unit, target) is not False else disarming_reach(unit)[1]
    line = "{target}'s {arm} flies to {lands}." if lands else "{target}'s {arm} flies {amount} space{s}."
    facts = given(
        actor=unit.id, target=target.id, weapon=weapon.id, amount=length, feature=feature, position=lands
    )
    scene.tell("disarmed", line, {"arm": weapon.name, "lands": lands, "s": plural(length)}, **facts)


def plan_pick_up(scene: Scene, action: actions.PickUp) -> Plan:
    unit = actor_of(scene)
    weapon = hands.owned(unit, action.weapon)

    def within_reach() -> None:
        if weapon.id not in unit.dropped:
            raise Refusal("not_allowed", f"{unit} has not lost the {weapon.name}.")
        if (
            scene.on_grid
            and (lies := unit.dropped[weapon.id])
            and not scene.state.map.touch(unit.body, grid.Body(*lies))
        ):
            raise Refusal("out_of_range", f"The {weapon.name} lies at {list(lies)}, which is not adjacent.")

    def pick_up() -> None:
        retrieve(unit, weapon)
        scene.tell(
            "picked_up",
            "{actor} picks up the {weapon}.",
            {"weapon": weapon.name},
            actor=unit.id,
            weapon=weapon.id,
        )

    within_reach()
    return turn_plan(scene, f"Pick up the {weapon.name}", 1, pick_up, recheck=within_reach)


def retrieve(unit: Unit, weapon: Armament) -> None:
    del unit.dropped[weapon.id]
    if hands.fewest_hands(weapon) <= unit.hands and unit.integrity.get(weapon.id) != 0:
        unit.held = hands.making_room(unit, weapon, hands.usual_hands(weapon), unit.held)


def plan_reload(scene: Scene, action: actions.Reload) -> Plan:
    unit = actor_of(scene)
    weapon = hands.owned(unit, action.weapon)
    hands.check_possessed(unit, weapon)
    if not unit.fired.get(weapon.id):
        raise Refusal("not_allowed", f"The {weapon.name} needs no reloading.")
    if unit.ammo.get(weapon.id) == 0:
        raise Refusal("out_of_ammo", f"{unit} has no rounds left for the {weapon.name}.")

    def reload() -> None:
        del unit.fired[weapon.id]
        facts = given(actor=unit.id, weapon=weapon.id, feature=RELOADS)
        scene.tell("reload", "{actor} reloads the {weapon}.", {"weapon": weapon.name}, **facts)

    return turn_plan(scene, f"Reload the {weapon.name}", 1, reload)


def plan_swap(scene: Scene, action: actions.Swap) -> Plan:
    unit = actor_of(scene)
    if (action.weapon is None) == (action.held is None):
        raise Refusal("not_allowed", "A swap needs either one `weapon`, or all that is to be `held`.")
    names = action.held if action.held is not None else [action.weapon]
    weapons = {weapon.id: weapon for weapon in (hands.owned(unit, name) for name in names)}
    hands.check_holdable(unit, list(weapons.values()))
    if weapons.keys() == set(unit.held):
        raise Refusal("not_allowed", f"That is what {unit} already holds.")
    swap = hands.swap_to(scene, unit, list(weapons))
    label = (
        f"Hold the {' and the '.join(each.name for each in weapons.values())}"
        if weapons
        else "Empty both hands"
    )
    # The free swap at the start of the turn is no action, so the turn has still not begun after it.
    return turn_plan(scene, label, swap.cost, swap.perform, idle=not swap.cost and not scene.outside(unit))


def plan_hit_the_deck(scene: Scene, action: actions.HitTheDeck) -> Plan:
    unit = actor_of(scene)
    if unit.effect("prone"):
        raise Refusal("not_allowed", f"{unit} is already prone.")
    return turn_plan(
        scene, "Hit the deck", 1, lambda: statuses.give(scene, unit, "prone", unit), once=action.type
    )


def plan_stand_up(scene: Scene, action: actions.StandUp) -> Plan:
    unit = actor_of(scene)
    if not unit.effect("prone"):
        raise Refusal("not_allowed", f"{unit} is not prone.")
    return turn_plan(scene, "Stand up", 1, lambda: statuses.clear(scene, unit, "prone"), once=action.type)


def plan_interact(scene: Scene, action: actions.Interact) -> Plan:
    unit, at, terrain = actor_of(scene), action.at, action.terrain
    if action.door is not None:
        if at or terrain:
            raise Refusal("not_allowed", "One action either swings a `door` or changes a space.")
        return _plan_door(scene, unit, doors.door_named(scene.state.map, action.door))
    if (at is None) != (terrain is None):
        raise Refusal("not_allowed", "To change a space, give both `at` and the `terrain` that it becomes.")

    def within_reach() -> None:
        if at and terrain:
            if not scene.state.map.touch(unit.body, grid.Body(*at)):
                raise Refusal("out_of_range", f"{list(at)} is not adjacent to {unit}.")
            check_terrain(scene, [at], terrain, known_to=unit)

    def interact() -> None:
        scene.tell("interact", "{actor} interacts{said}", _quoted(action.text), actor=unit.id)
        if at and terrain and in_the_way(scene, [at], terrain):
            line = "{actor} cannot build at {position}: something is in the way."
            scene.tell("interrupted", line, actor=unit.id, position=at)
        elif at and terrain:
            set_terrain(scene, [at], terrain)

    within_reach()
    return turn_plan(scene, "Interact", 1, interact, recheck=within_reach)


def _plan_door(scene: Scene, unit: Unit, door: str) -> Plan:
    ground = scene.state.map
    to: DoorState = "open" if ground.segments.is_closed(door) else "closed"
    check = partial(doors.check_swing, scene, unit, door, to)
    check()
    label = f"{'Open' if to == 'open' else 'Shut'} {doors.described(ground, door)}"
    return turn_plan(scene, label, 1, partial(doors.swing, scene, unit, door, to), recheck=check)


def _quoted(text: str | None) -> dict[str, str]:
    return {"said": f": {text}" if text else "."}


def plan_yap(scene: Scene, action: actions.Yap) -> Plan:
    unit = actor_of(scene)
    return turn_plan(
        scene,
        "Talk",
        0,
        lambda: scene.tell("yap", "{actor} talks{said}", _quoted(action.text), actor=unit.id),
        idle=True,
    )


def plan_suicide(scene: Scene, action: actions.Suicide) -> Plan:
    unit = actor_of(scene)
    weapon = hands.owned(unit, action.weapon, scene.mind(unit))
    hands.check_possessed(unit, weapon)

    def end_it() -> None:
        damage = sum(weapon.damage.values())
        parts = [part("suicide", unit.hp), *([part(weapon.id, damage)] if damage >= FATAL_OVERKILL else [])]
        wound(scene, unit, parts, DamageSource(unit.id, "suicide", weapon.id))

    return turn_plan(scene, f"Suicide, with the {weapon.name}", 1, end_it)


def plan_stunt(scene: Scene, action: actions.Stunt) -> Plan:
    unit = actor_of(scene)
    check_style(unit)

    def stunt() -> None:
        spend_style(scene, unit, "on a stunt")
        scene.tell(
            "gm_decision",
            "The GM settles {actor}'s stunt{said}",
            _quoted(action.text),
            actor=unit.id,
            feature="style",
        )

    return turn_plan(scene, "Spend a STYLE token on a stunt", 0, stunt, idle=True)
