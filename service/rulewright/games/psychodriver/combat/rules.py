"""PSYCHODRIVER's side of the combat engine."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rulewright.engine.character.findings import Findings
from rulewright.engine.character.table import Table
from rulewright.engine.combat.actions import BaseAction, Plan, planner
from rulewright.engine.combat.conditions import Work
from rulewright.engine.combat.fight import Cause, Fight
from rulewright.engine.combat.odds import AttackResult
from rulewright.engine.combat.rules import CombatRules
from rulewright.games.psychodriver.character.build import Build
from rulewright.games.psychodriver.character.derive import Numbers
from rulewright.games.psychodriver.character.npc import Npc
from rulewright.games.psychodriver.character.rules import CHARACTERS
from rulewright.games.psychodriver.combat import gm, roster, soundness, statuses, turns
from rulewright.games.psychodriver.combat.actions import basics, loot, movement, uses
from rulewright.games.psychodriver.combat.actions import model as actions
from rulewright.games.psychodriver.combat.actions.candidates import candidates, instead, out_of_turn
from rulewright.games.psychodriver.combat.attack import hands
from rulewright.games.psychodriver.combat.attack.plan import plan_attack, plan_mark
from rulewright.games.psychodriver.combat.events import EVENTS
from rulewright.games.psychodriver.combat.ground import grid
from rulewright.games.psychodriver.combat.ground.footing import make_room
from rulewright.games.psychodriver.combat.ground.places import LEAVE_THE_MAP, having
from rulewright.games.psychodriver.combat.npc import Entrant, StartRequest
from rulewright.games.psychodriver.combat.odds import Weighing
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import State, Unit
from rulewright.games.psychodriver.combat.tactics.turn import may_do_more, propose
from rulewright.games.psychodriver.content.catalog import FEATURES, RULES_REVISION, STATUSES
from rulewright.games.psychodriver.features import hooks
from rulewright.refusal import Refusal


class _Staged:
    """Carries out a plan in the scene of its action, which goes on through whatever ends the turn."""

    __slots__ = ("label", "perform", "scene")

    def __init__(self, scene: Scene, plan: Plan) -> None:
        self.scene, self.perform, self.label = scene, plan.perform, plan.label

    def __call__(self) -> None:
        """The action, then all that it sets off, then what waits for it to be over."""
        scene, records = self.scene, []
        down = [unit for unit in scene.units if unit.status != "active"]
        scene.dead_before = [unit.id for unit in down if unit.status == "dead"]
        witnesses = having(scene, FEATURES.owners(hooks.WITNESSED))
        if witnesses and scene.actor and isinstance(scene.action, actions.Act):
            table = witnesses[-1].hooks
            records = [each for _, each in hooks.WITNESSED.results(table, scene, scene.actor, self.label)]
        self.perform()
        scene.run_all()
        if scene.last:
            scene.queue = scene.last
            scene.run_all()
        if scene.on_grid and (risen := [unit for unit in down if unit.status == "active"]):
            for unit in scene.by_turn(risen):
                make_room(scene, unit)
        for record in records:
            record()


class PsychodriverCombat(CombatRules[State, Unit]):
    revision = RULES_REVISION
    characters = CHARACTERS
    features = FEATURES
    events = EVENTS
    conditions = STATUSES
    times_its_conditions = True
    state_type = State
    entrant_type = Entrant
    start_type = StartRequest
    end_turn_type = actions.PassTurn
    damage_type = gm.Damage
    heal_type = gm.Heal
    set_condition_type = gm.SetCondition
    clear_condition_type = gm.ClearCondition
    planners = (
        planner(actions.Attack, plan_attack),
        planner(actions.Move, movement.plan_move),
        planner(actions.Use, uses.plan_use),
        planner(actions.Reload, basics.plan_reload),
        planner(actions.Swap, basics.plan_swap),
        planner(actions.Shove, basics.plan_shove),
        planner(actions.Disarm, basics.plan_disarm),
        planner(actions.PickUp, loot.plan_pick_up),
        planner(actions.MarkTarget, plan_mark),
        planner(actions.HitTheDeck, basics.plan_hit_the_deck),
        planner(actions.StandUp, basics.plan_stand_up),
        planner(actions.Interact, basics.plan_interact),
        planner(actions.Yap, basics.plan_yap),
        planner(actions.Suicide, basics.plan_suicide),
        planner(actions.Stunt, basics.plan_stunt),
        planner(gm.Place, gm.plan_place),
        planner(gm.SetTerrain, gm.plan_set_terrain),
        planner(gm.GrantStyle, gm.plan_grant_style),
    )

    setting = staticmethod(roster.setting)
    place = staticmethod(roster.place)
    hand_back = staticmethod(roster.hand_back)
    loot = staticmethod(loot.loot)
    unlink = staticmethod(roster.unlink)
    faults = staticmethod(soundness.faults)
    check_setting = staticmethod(soundness.check_setting)
    initiative = staticmethod(turns.initiative)
    begin_fight = staticmethod(turns.begin_fight)
    begin_round = staticmethod(turns.begin_round)
    begin_turn = staticmethod(turns.begin_turn)
    end_turn = staticmethod(turns.end_turn)
    next_up = staticmethod(turns.next_up)
    end_round = staticmethod(turns.end_round)
    end_fight = staticmethod(turns.end_fight)
    instead = staticmethod(instead)
    tactics = staticmethod(propose)
    may_do_more = staticmethod(may_do_more)

    def from_character(self, fight: Fight[State, Unit], entrant: Entrant, build: Build) -> Unit:
        return roster.enlist(entrant, roster.doll_fields(Numbers(build)))

    def from_npc(
        self,
        fight: Fight[State, Unit],
        entrant: Entrant,
        npc: Npc,
        table: Table[Any, Any],
        findings: Findings,
    ) -> Unit:
        fields = roster.npc_fields(npc, table, findings)
        # Its faults come first, since they may be why it cannot start as its entrant states.
        return roster.enlist(
            Entrant(id=entrant.id, side=entrant.side) if findings.violations else entrant, fields
        )

    def start_with(self, fight: Fight[State, Unit], unit: Unit, condition: str) -> None:
        roster.start_with(unit, condition)

    def check_player(self, fight: Fight[State, Unit], action: BaseAction) -> None:
        if type(action) is actions.PickUp:
            loot.check_in_view(Scene(fight, action), action)

    def as_bystander(self, unit: Unit) -> Unit:
        numbers = {"hp": 1_000_000, "max_hp": 1_000_000, "dodge": 0, "psi_defense": 0, "armor": 0, "style": 0}
        gear: dict[str, Any] = {
            "features": tuple(LEAVE_THE_MAP.intersection(unit.features)),  # It may be seen to be outside.
            "grants": (),
            "weapons": (),
            "held": [],
            "copilot": None,
            "answers": {},
        }
        shown = [each for each in unit.effects if STATUSES[each.id].shows]
        return unit.model_copy(update=(numbers if unit.active else {}) | gear | {"effects": shown})

    def forget(self, fight: Fight[State, Unit], unit: Unit) -> None:
        for other in fight.units:
            statuses.clear_where(Scene.of(fight), other, lambda each: statuses.depends_on(each, [unit.id]))
        super().forget(fight, unit)

    def damage(self, fight: Fight[State, Unit], unit: Unit, amount: int, cause: Cause) -> None:
        gm.damage(Scene.of(fight), unit, amount, cause)

    def heal(self, fight: Fight[State, Unit], unit: Unit, amount: int, cause: Cause) -> None:
        gm.heal(Scene.of(fight), unit, amount, cause)

    def plan_set_condition(
        self, fight: Fight[State, Unit], unit: Unit, action: gm.SetCondition, cause: Cause
    ) -> Work | None:
        if action.custom and action.turns and action.resist is None and not STATUSES.find(action.condition):
            return None  # A TRAUMA does not wear off, so this is a plain condition, as an effect gives.
        return gm.plan_set_condition(Scene.of(fight), unit, action, cause)

    def plan_clear_condition(self, fight: Fight[State, Unit], unit: Unit, action: gm.ClearCondition) -> Work:
        return gm.plan_clear_condition(Scene.of(fight), unit, action)

    def is_over(self, fight: Fight[State, Unit]) -> bool:
        return super().is_over(fight) and not turns.unsettled(fight)

    def candidates(self, fight: Fight[State, Unit], unit: Unit) -> Iterable[BaseAction]:
        return candidates(Scene(fight), unit)

    def out_of_turn(self, fight: Fight[State, Unit], unit: Unit) -> Iterable[BaseAction]:
        return out_of_turn(unit)

    def nearest_first(self, unit: Unit, others: list[Unit]) -> list[Unit]:
        if unit.position is None:
            return others
        gaps = grid.distances(unit.body, others)
        return [others[place] for place in sorted(range(len(others)), key=gaps.__getitem__)]

    def questions(self, units: Sequence[Unit]) -> Mapping[str, Sequence[str]]:
        """A weapon that fires alongside another asks under its own id, since a unit may have several."""
        weapons = {each.id: () for unit in units for each in unit.weapons if hands.is_companion(each)}
        by_weapon = FEATURES.having(hooks.ALONGSIDE)
        features = {id: choices for id, choices in FEATURES.questions.items() if id not in by_weapon}
        return {**weapons, **features}

    def attack_results(
        self, state: State, action: BaseAction, target: str, assume: Mapping[str, str]
    ) -> Mapping[AttackResult, float]:
        if not isinstance(action, actions.Act):
            raise Refusal("not_allowed", "Odds are for an attack.")
        weighing = Weighing(Scene(self.look(state), action), target, assume)
        return weighing.results(lambda scene: self._opening(scene, action).perform())

    def open(self, fight: Fight[State, Unit]) -> None:
        super().open(Scene(fight))

    def plan(self, fight: Fight[State, Unit], action: BaseAction) -> Plan:
        scene = Scene(fight, action)
        plan = self._opening(scene, action)
        plan.perform = _Staged(scene, plan)
        return plan

    def perform(self, fight: Fight[State, Unit], action: BaseAction, plan: Plan) -> None:
        for unit in () if fight.quiet else fight.units:
            unit.critical = unit.is_critical()  # Its HP may have been edited. Only events depend on it.
        super().perform(plan.perform.scene if type(plan.perform) is _Staged else Scene(fight), action, plan)

    def _opening(self, scene: Scene, action: BaseAction) -> Plan:
        """A plan that leaves the action's strikes in the queue."""
        unit = scene.actor
        if type(action) is actions.PassTurn and action.targets is not None:
            if scene.on_grid:
                raise Refusal(
                    "not_allowed", "`targets` has no use here, since the grid says whom a bomb catches."
                )
            scene.relation(action.targets, unit)
        if unit and unit.id != scene.state.turn and unit.active:
            if isinstance(action, actions.Stunt):
                return basics.plan_stunt(scene, action)
            if isinstance(action, actions.Use) and uses.allowed_on_any_turn(action.feature):
                return uses.plan_use(scene, action)
        return super().plan(scene, action)
