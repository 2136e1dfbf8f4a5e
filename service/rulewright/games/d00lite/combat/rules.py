"""What d00Lite declares about its fights."""

from rulewright.engine.combat.actions import GmActionOn, UseItem, planner
from rulewright.engine.combat.rules import CombatRules
from rulewright.games.d00lite.character.rules import CHARACTERS
from rulewright.games.d00lite.combat import gm, odds, roster
from rulewright.games.d00lite.combat.actions import turn
from rulewright.games.d00lite.combat.actions.candidates import candidates
from rulewright.games.d00lite.combat.actions.model import Act, Attack, Contest, MakeCheck, Switch
from rulewright.games.d00lite.combat.attack.plan import plan_attack
from rulewright.games.d00lite.combat.events import EVENTS
from rulewright.games.d00lite.combat.npc import Entrant, StartRequest
from rulewright.games.d00lite.combat.rolls import initiative_order
from rulewright.games.d00lite.combat.soundness import faults
from rulewright.games.d00lite.combat.state import Scene, State, Unit
from rulewright.games.d00lite.combat.tactics import tactics
from rulewright.games.d00lite.combat.wounds import living
from rulewright.games.d00lite.content.catalog import FEATURES, RULES_REVISION


class D00LiteCombat(CombatRules[State, Unit]):
    revision = RULES_REVISION
    characters = CHARACTERS
    features = FEATURES
    state_type = State
    entrant_type = Entrant
    start_type = StartRequest
    events = EVENTS
    conditions = gm.STATUS_CONDITIONS
    damage_type = gm.Damage
    heal_type = gm.Heal
    set_condition_type = gm.SetCondition
    clear_condition_type = gm.ClearCondition
    planners = (
        planner(Attack, plan_attack),
        planner(MakeCheck, turn.plan_check),
        planner(Contest, turn.plan_contest),
        planner(Act, turn.plan_act),
        planner(UseItem, turn.plan_use),
        planner(Switch, turn.plan_switch),
        planner(gm.Drain, gm.plan_drain),
        planner(gm.Recharge, gm.plan_recharge),
        planner(gm.PassTime, gm.plan_pass_time),
    )

    from_character = staticmethod(roster.from_character)
    from_npc = staticmethod(roster.from_npc)
    hand_back = staticmethod(roster.hand_back)
    loot = staticmethod(roster.loot)
    faults = staticmethod(faults)
    damage = staticmethod(gm.damage)
    heal = staticmethod(gm.heal)
    plan_set_condition = staticmethod(gm.plan_set_condition)
    plan_clear_condition = staticmethod(gm.plan_clear_condition)
    initiative = staticmethod(initiative_order)
    candidates = staticmethod(candidates)
    tactics = staticmethod(tactics)
    attack_results = odds.attack_results

    def check_gm_target(self, unit: Unit, action: GmActionOn) -> None:
        living(unit)

    def begin_round(self, fight: Scene) -> None:
        for unit in fight.units:
            unit.actions_taken = 0
