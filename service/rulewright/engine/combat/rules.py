"""What a game declares about its fights."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from operator import or_
from typing import Any, ClassVar, Generic, NoReturn

from pydantic import TypeAdapter, ValidationError

from rulewright.dice.branching import Explorer
from rulewright.dice.quantities import Dice
from rulewright.dice.roller import Roller
from rulewright.engine.catalog import Index
from rulewright.engine.character.findings import Findings, Violation
from rulewright.engine.character.rules import CharacterRules
from rulewright.engine.character.table import Table
from rulewright.engine.combat import actions, conditions, gm, turns
from rulewright.engine.combat.actions import BaseAction, ByType, Plan, Planner, planner
from rulewright.engine.combat.conditions import Work
from rulewright.engine.combat.entrants import BaseEntrant, BaseStartRequest
from rulewright.engine.combat.fight import Cause, Fight
from rulewright.engine.combat.odds import AttackResult, result_for
from rulewright.engine.combat.questions import DECLINE_ALL, Decider
from rulewright.engine.combat.soundness import Faults
from rulewright.engine.combat.state import HIDDEN, StateT, UnitT
from rulewright.engine.copying import clone
from rulewright.engine.events.types import SHARED_EVENTS, EventType
from rulewright.engine.features.feature import FeatureSet
from rulewright.engine.handler import of
from rulewright.model import Json, field_errors
from rulewright.refusal import Refusal
from rulewright.spelling import match

NO_DICE = Roller("", most_dice=0)


class CombatRules(ABC, Generic[StateT, UnitT]):
    """A game subclasses this. It holds no state: all of that is in the fight."""

    revision: ClassVar[int]
    characters: ClassVar[CharacterRules[Any, Any]]
    features: ClassVar[FeatureSet]
    state_type: type[StateT]
    entrant_type: ClassVar[type[BaseEntrant[Any, Any]]]
    start_type: ClassVar[type[BaseStartRequest[Any, Any, Any]]]
    planners: ClassVar[Sequence[Planner]]
    """The game's own actions, each with its planner."""
    events: ClassVar[Mapping[str, EventType]] = SHARED_EVENTS
    conditions: ClassVar[Index[Any]] = Index("condition", ())
    """The conditions that the game keeps itself."""
    times_its_conditions: ClassVar[bool] = False
    """Whether it also counts their `turns` itself."""

    # The shared actions, for a game that gives them more fields.
    end_turn_type: ClassVar[type[actions.EndTurn]] = actions.EndTurn
    damage_type: ClassVar[type[actions.BaseDamage]] = actions.BaseDamage
    heal_type: ClassVar[type[actions.BaseHeal]] = actions.BaseHeal
    set_condition_type: ClassVar[type[actions.BaseSetCondition]] = actions.BaseSetCondition
    clear_condition_type: ClassVar[type[actions.BaseClearCondition]] = actions.BaseClearCondition

    # Entering and leaving.

    @abstractmethod
    def from_character(self, fight: Fight[StateT, UnitT], entrant: Any, build: Any) -> UnitT:
        """A combatant with the entrant's id and side, and with the `grants` of its homebrew."""

    @abstractmethod
    def from_npc(
        self, fight: Fight[StateT, UnitT], entrant: Any, npc: Any, table: Table[Any, Any], findings: Findings
    ) -> UnitT:
        """The same. `findings` point into the NPC: a violation refuses it, and a warning is passed on."""

    @abstractmethod
    def hand_back(self, fight: Fight[StateT, UnitT], unit: UnitT, character: Any) -> Any:
        """The character as the fight leaves it, without what it has `consumed`."""

    def worth_a_warning(self, build: Any) -> list[Violation]:
        """Those of a character's warnings that matter to a fight."""
        return []

    def setting(self, request: Any) -> dict[str, Any]:
        """The fields of a new state that are the game's own, such as a map."""
        return {}

    def place(self, fight: Fight[StateT, UnitT], unit: UnitT, entrant: Any) -> None:
        """Finds room for each of an entrant's copies, just before it joins those in the fight."""

    def start_with(self, fight: Fight[StateT, UnitT], unit: UnitT, condition: str) -> None:
        action = self.set_condition_type(target=unit.id, condition=condition)
        conditions.setting(fight, unit, action, Cause(action=action))()

    def loot(self, unit: UnitT) -> Iterable[str | Json]:
        """What a fallen NPC carried, each as `gain` takes it."""
        return ()

    def unlink(self, unit: UnitT, gone: Collection[str]) -> None:
        """Takes every mention of these combatants out of the unit, and changes nothing else."""

    def forget(self, fight: Fight[StateT, UnitT], unit: UnitT) -> None:
        """Ends what depends on someone who has left."""
        for other in fight.units:
            self.unlink(other, [unit.id])

    # Edited states.

    @abstractmethod
    def faults(self, unit: UnitT) -> Faults:
        """What the rules could not work with in a combatant by itself. Only the first is read."""

    def check_setting(self, fight: Fight[StateT, UnitT]) -> None:
        """Raises `unsound` for a fault in the state's own fields, or in how the combatants fit together."""

    # Damage, healing and conditions, from the GM and from effects.

    @abstractmethod
    def damage(self, fight: Fight[StateT, UnitT], unit: UnitT, amount: int, cause: Cause) -> None:
        """Damage that is no hit. Armor counts only if the GM's action says so."""

    @abstractmethod
    def heal(self, fight: Fight[StateT, UnitT], unit: UnitT, amount: int, cause: Cause) -> None: ...

    def check_gm_target(self, unit: UnitT, action: actions.GmActionOn) -> None:
        if unit.status == "dead":
            raise Refusal("not_allowed", f"{unit} is dead.")

    def plan_set_condition(
        self, fight: Fight[StateT, UnitT], unit: UnitT, action: Any, cause: Cause
    ) -> Work | None:
        """Refuses, or gives what sets it. None leaves the condition to the engine."""
        return None

    def plan_clear_condition(self, fight: Fight[StateT, UnitT], unit: UnitT, action: Any) -> Work | None:
        return None

    def afflict(
        self, fight: Fight[StateT, UnitT], unit: UnitT, name: str, turns: int | None, cause: Cause
    ) -> None:
        """An effect's condition. What the GM could not set on this unit does nothing."""
        if self.conditions.find(name):
            action = self.set_condition_type(target=unit.id, condition=name, turns=turns)
            with suppress(Refusal):
                conditions.setting(fight, unit, action, cause)()
        elif conditions.has_room(unit, name := match(name, (HIDDEN, *unit.conditions)) or name.strip()):
            conditions.give(fight, unit, name, turns, cause)

    # Rounds and turns.

    @abstractmethod
    def initiative(self, fight: Fight[StateT, UnitT]) -> list[str]:
        """Every id, in order, for the round that is opening. Not asked when the caller fixed the order."""

    def begin_fight(self, fight: Fight[StateT, UnitT]) -> None: ...
    def begin_round(self, fight: Fight[StateT, UnitT]) -> None: ...
    def begin_turn(self, fight: Fight[StateT, UnitT], unit: UnitT) -> None: ...
    def end_turn(self, fight: Fight[StateT, UnitT], unit: UnitT) -> None: ...
    def end_round(self, fight: Fight[StateT, UnitT]) -> None: ...
    def end_fight(self, fight: Fight[StateT, UnitT]) -> None: ...

    def next_up(self, fight: Fight[StateT, UnitT]) -> Any:
        """Who goes next in this round, if anyone."""
        order = fight.state.order
        return turns.first_active(fight, order[order.index(fight.state.turn) + 1 :])

    def is_over(self, fight: Fight[StateT, UnitT]) -> bool:
        """Whether nothing can still change the result."""
        # Sides are mostly listed one after the other, so the two ends of the list soon differ.
        first = next((unit.side for unit in fight.units if unit.status == "active"), None)
        return not any(unit.status == "active" and unit.side != first for unit in reversed(fight.units))

    # What may be done, and what is worth doing.

    @abstractmethod
    def candidates(self, fight: Fight[StateT, UnitT], unit: UnitT) -> Iterable[BaseAction]:
        """Actions worth trying for the unit whose turn it is. Those that `plan` allows are offered."""

    def instead(self, fight: Fight[StateT, UnitT], action: BaseAction, refusal: Refusal) -> BaseAction | None:
        """What to try in place of a candidate that was refused, such as another way to pay for it."""
        return None

    def out_of_turn(self, fight: Fight[StateT, UnitT], unit: UnitT) -> Iterable[BaseAction]:
        """The same, for an active unit on another's turn."""
        return ()

    @abstractmethod
    def tactics(self, fight: Fight[StateT, UnitT], unit: UnitT, targets: list[UnitT]) -> Iterable[BaseAction]:
        """A few actions, best first, from what its side knows. It takes the first allowed, or ends its turn.

        `targets` are the enemies that it can see, in the order that its settings prefer.
        """

    def may_do_more(self, fight: Fight[StateT, UnitT], unit: UnitT) -> bool:
        """False spares asking the tactics of one whose turn is spent."""
        return True

    def nearest_first(self, unit: UnitT, others: list[UnitT]) -> list[UnitT]:
        """For choosing a target. With no grid all are equally near, and keep their order."""
        return others

    def questions(self, units: Sequence[UnitT]) -> Mapping[str, Sequence[str]]:
        """Each feature that could ask these units, with its choices: none, if they depend on the fight."""
        return self.features.questions

    # Odds.

    def attack_results(
        self, state: StateT, action: BaseAction, target: str, assume: Mapping[str, str]
    ) -> Mapping[AttackResult, float]:
        """Runs the attack down every way that its dice can fall. Override it where those are too many."""

        def attack(dice: Dice) -> AttackResult:
            fight = self.rehearsal(clone(state), dice, assume)
            self.plan(fight, action).perform()
            return result_for(target, fight)

        return Explorer().outcomes(attack, work_per_run=30 + 2 * len(state.combatants))

    def check_player(self, fight: Fight[StateT, UnitT], action: BaseAction) -> None:
        """Refuses what only the GM may send, where that takes the rules to tell, or would tell a secret."""

    def as_bystander(self, unit: UnitT) -> UnitT:
        """For a player's odds: the unit without whatever secret of its could touch an attack on another."""
        return unit

    # What the engine makes of all that. A game overrides these only to wrap them.

    def look(self, state: StateT) -> Fight[StateT, UnitT]:
        """A fight in which to plan, and not to act."""
        return Fight(self, state, NO_DICE, Decider(), quiet=True)

    def rehearsal(self, state: StateT, dice: Dice, assume: Mapping[str, str]) -> Fight[StateT, UnitT]:
        """A fight for odds, in which nobody is asked."""
        return Fight(self, state, dice, Decider(DECLINE_ALL, assume), quiet=True)

    def open(self, fight: Fight[StateT, UnitT]) -> None:
        turns.open_fight(fight)

    def plan(self, fight: Fight[StateT, UnitT], action: BaseAction) -> Plan:
        plan, on_its_turn, is_the_gms = self._planning[action.type]
        actor: Any = action.__dict__.get("actor")
        if on_its_turn:
            unit = fight.unit(actor)
            if unit.id != fight.state.turn:
                whose = fight.find(fight.state.turn)
                detail = f"It is {whose}'s turn, and not {unit}'s." if whose else f"It is not {unit}'s turn."
                raise Refusal("not_your_turn", detail)
            if unit.status != "active" and action.type != "end_turn":
                raise Refusal("not_allowed", f"{unit} is {unit.status}, and can only end the turn.")
        elif is_the_gms and actor is not None:
            fight.unit(actor)
        planned: Plan = plan(fight, action)
        return planned

    def perform(self, fight: Fight[StateT, UnitT], action: BaseAction, plan: Plan) -> None:
        plan.perform()
        if plan.ends_turn or (fight.current.status != "active" and any(each.active for each in fight.units)):
            turns.pass_turn(fight)

    @cached_property
    def all_planners(self) -> list[Planner]:
        return [
            *self.planners,
            planner(self.end_turn_type, lambda fight, action: Plan("End turn", list, ends_turn=True)),
            planner(actions.Answer, _no_question),
            planner(self.damage_type, gm.plan_damage),
            planner(self.heal_type, gm.plan_heal),
            planner(self.set_condition_type, gm.plan_set_condition),
            planner(self.clear_condition_type, gm.plan_clear_condition),
            planner(of(actions.AddCombatant, self.entrant_type), _no_roster),
            planner(actions.RemoveCombatant, gm.plan_departure),
            planner(actions.SetAnswers, gm.plan_answers),
            planner(actions.Reveal, gm.plan_reveal),
            planner(actions.SetOrder, gm.plan_order),
        ]

    @cached_property
    def action_type(self) -> Any:
        return ByType[reduce(or_, (each.action for each in self.all_planners))]  # type: ignore[misc]

    def parse_action(self, action: Json, under: str = "") -> BaseAction:
        try:
            return self._actions.validate_python(action)
        except ValidationError as error:
            errors = field_errors(error, action, under)
        raise Refusal("invalid_request", f"{errors[0]['pointer']}: {errors[0]['detail']}.", errors=errors)

    @cached_property
    def _actions(self) -> TypeAdapter[BaseAction]:
        return TypeAdapter(self.action_type)

    @cached_property
    def _planning(self) -> dict[str, tuple[Any, bool, bool]]:
        return {
            action.model_fields["type"].default: (
                plan,
                issubclass(action, actions.TurnAction | actions.EndTurn),
                issubclass(action, actions.GmAction),
            )
            for action, plan in self.all_planners
        }


def _no_question(fight: Any, action: actions.Answer) -> NoReturn:
    raise Refusal("not_allowed", "No question is waiting for an answer.")


def _no_roster(fight: Any, action: Any) -> NoReturn:
    raise Refusal("not_allowed", "A combatant is added by a step.")
