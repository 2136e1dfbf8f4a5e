"""The game's fights, as the engine runs them."""

from collections.abc import Collection, Mapping
from typing import Any

from rulewright.engine.access import Access, fields_with
from rulewright.engine.combat.actions import BaseAction, UseItem, planner
from rulewright.engine.combat.fight import Cause
from rulewright.engine.combat.odds import AttackResult
from rulewright.engine.combat.rules import CombatRules
from rulewright.engine.features.evaluate import Circumstances
from rulewright.engine.ledger import part, total
from rulewright.games.cadaver.character.rules import CHARACTERS
from rulewright.games.cadaver.combat import gm, roster, soundness, wounds
from rulewright.games.cadaver.combat.actions.aim import plan_aim
from rulewright.games.cadaver.combat.actions.candidates import candidates
from rulewright.games.cadaver.combat.actions.check import check_player, plan_check
from rulewright.games.cadaver.combat.actions.economy import new_round, plan_berserk, plan_declare
from rulewright.games.cadaver.combat.actions.model import (
    Attack,
    Berserk,
    ClearCondition,
    Damage,
    Declare,
    Expose,
    Heal,
    MakeCheck,
    Reload,
    Restock,
    SetCondition,
    Suppress,
    TakeAim,
)
from rulewright.games.cadaver.combat.actions.reload import plan_reload
from rulewright.games.cadaver.combat.actions.use import plan_use
from rulewright.games.cadaver.combat.attack.plan import plan_attack, plan_suppress
from rulewright.games.cadaver.combat.events import EVENTS
from rulewright.games.cadaver.combat.npc import Entrant, StartRequest
from rulewright.games.cadaver.combat.odds.results import attack_results
from rulewright.games.cadaver.combat.state import Fight, State, Unit
from rulewright.games.cadaver.combat.tactics.turn import tactics
from rulewright.games.cadaver.content.catalog import CONDITIONS, FEATURES, RULES_REVISION
from rulewright.games.cadaver.content.terms import LARGEST, POOLS, REFILLED
from rulewright.games.cadaver.features.hooks import INITIATIVE


class CadaverCombat(CombatRules[State, Unit]):
    revision = RULES_REVISION
    characters = CHARACTERS
    features = FEATURES
    events = EVENTS
    conditions = CONDITIONS
    state_type = State
    entrant_type = Entrant
    start_type = StartRequest
    damage_type, heal_type = Damage, Heal
    set_condition_type, clear_condition_type = SetCondition, ClearCondition
    planners = (
        planner(Attack, plan_attack),
        planner(Suppress, plan_suppress),
        planner(TakeAim, plan_aim),
        planner(Reload, plan_reload),
        planner(Declare, plan_declare),
        planner(Berserk, plan_berserk),
        planner(MakeCheck, plan_check),
        planner(UseItem, plan_use),
        planner(Expose, gm.plan_expose),
        planner(Restock, gm.plan_restock),
    )

    from_character = staticmethod(roster.from_character)
    from_npc = staticmethod(roster.from_npc)
    worth_a_warning = staticmethod(roster.worth_a_warning)
    hand_back = staticmethod(roster.hand_back)
    loot = staticmethod(roster.loot)
    faults = staticmethod(soundness.faults)
    damage = staticmethod(wounds.damage)
    heal = staticmethod(gm.heal)
    check_gm_target = staticmethod(gm.check_gm_target)
    plan_set_condition = staticmethod(gm.plan_set_condition)
    plan_clear_condition = staticmethod(gm.plan_clear_condition)
    candidates = staticmethod(candidates)
    tactics = staticmethod(tactics)

    def initiative(self, fight: Fight) -> list[str]:
        ranks: dict[str, tuple[int, int]] = {}
        for unit in fight.units:
            if unit.active:
                face = fight.dice.die(10)
                parts = [
                    part("d10", face),
                    part("initiative", unit.stat("initiative")),
                    *unit.attribute_parts("dexterity")[1:],
                ]
                if INITIATIVE in unit.hooks:
                    parts += INITIATIVE.parts(unit.hooks, Circumstances(unit, None, fight.dice, fight))
                rolled = total(parts)
                ranks[unit.id] = (rolled, unit.attribute("dexterity"))
                line = "{actor} rolls[ {total}] for initiative."
                fight.tell("initiative", line, actor=unit.id, total=rolled, parts=parts, faces=[face])
        order = sorted(ranks, key=ranks.__getitem__, reverse=True)
        order += [unit.id for unit in fight.units if not unit.active]
        fight.tell("order", "The order is {order}.", order=list(order))
        return order

    def afflict(self, fight: Fight, unit: Unit, name: str, turns: int | None, cause: Cause) -> None:
        """To apply a drug is to give a dose of it."""
        if CONDITIONS.find(name) or not gm.drugs_at_hand(fight, unit).find(name):
            super().afflict(fight, unit, name, turns, cause)
        else:
            self.plan(fight, SetCondition(target=unit.id, condition="drug", drug=name)).perform()

    def begin_round(self, fight: Fight) -> None:
        for unit in fight.units:
            new_round(fight, unit)

    check_player = staticmethod(check_player)

    def unlink(self, unit: Unit, gone: Collection[str]) -> None:
        if unit.aim and unit.aim.target in gone:
            unit.aim = None

    def as_bystander(self, unit: Unit) -> Unit:
        pools: dict[str, Any] = dict.fromkeys((*POOLS, *REFILLED.values()), LARGEST)
        seen = {name: getattr(unit, name) for name in fields_with(Unit, Access.PUBLIC)}
        return Unit(**seen, **pools, stats={}, lasting={})

    def attack_results(
        self, state: State, action: BaseAction, target: str, assume: Mapping[str, str]
    ) -> Mapping[AttackResult, float]:
        convolved = attack_results(self, state, action, target, assume)
        return convolved or super().attack_results(state, action, target, assume)
