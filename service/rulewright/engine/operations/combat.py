"""The combat operations, for any game. Each is a `Battle` between two wire models."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rulewright.dice.roller import Roller
from rulewright.engine.automatic import simulate
from rulewright.engine.automatic.play import Automatic, named, play
from rulewright.engine.automatic.summary import summary
from rulewright.engine.battle.battle import Battle
from rulewright.engine.combat.actions import Answer, BaseAction, Plan
from rulewright.engine.combat.entrants import BaseStartRequest
from rulewright.engine.combat.odds import AttackOdds
from rulewright.engine.combat.questions import POLICIES, Policy
from rulewright.engine.combat.rules import NO_DICE, CombatRules
from rulewright.engine.combat.state import BaseState
from rulewright.engine.handler import Handler, of
from rulewright.engine.known_items import remember
from rulewright.engine.operations import combat_messages as messages
from rulewright.engine.players.authority import Player, with_gm_fields
from rulewright.engine.players.views import View, view, views
from rulewright.model import Json, Model, unchecked
from rulewright.refusal import Refusal

MOST_STEPS_IN_A_PLAY = 3_000
MOST_ODDS_IN_A_LIST = 100
AnyBattle = Battle[Any, Any]


class CombatOperations:
    def __init__(self, rules: CombatRules[Any, Any]) -> None:
        self.rules = rules
        state, action = rules.state_type, rules.action_type
        self._step: type[Model] = of(messages.Step, state)
        self._played: type[Model] = of(messages.Played, state, action)
        self._offers: type[Model] = of(messages.Offers, action)
        self._offer = of(messages.Offer, action)
        self._ending = of(messages.Ending, rules.characters.character_type)

    def handlers(
        self, opening: Callable[[], Json], attack: Json, simulate_type: Any = None
    ) -> dict[str, Handler]:
        """The examples open a fight with `opening`, in which `attack` comes first."""
        rules, shelf = self.rules, self.rules.characters.shelf
        state, action, pack = rules.state_type, rules.action_type, shelf.pack_type

        def begun(**more: Any) -> Callable[[], Json]:
            return lambda: {"state": Battle.start(rules, opening()).state.model_dump(mode="json"), **more}

        def played() -> Json:
            return begun(auto=[each["side"] for each in opening()["combatants"]][:1])()

        simulate_type = simulate_type or of(
            messages.BaseSimulateRequest, rules.entrant_type, state, shelf.house_rules_type, pack
        )
        jobs = {
            "start": Handler(self.start, rules.start_type, self._step, opening),
            "step": Handler(
                self.step, of(messages.StepRequest, state, action, pack), self._step, begun(action=attack)
            ),
            "actions": Handler(self.actions, of(messages.StateRequest, state), self._offers, begun()),
            "odds": Handler(
                self.odds, of(messages.AttackOddsRequest, state, action), AttackOdds, begun(action=attack)
            ),
            "view": Handler(
                self.view,
                of(messages.ViewRequest, state),
                View,
                begun(side=opening()["combatants"][0]["side"]),
            ),
            "play": Handler(self.play, of(messages.PlayRequest, state, action, pack), self._played, played),
            "simulate": Handler(
                self.simulate, simulate_type, simulate.Simulation, lambda: {**opening(), "runs": 10}
            ),
            "end": Handler(self.end, of(messages.StateRequest, state), self._ending, begun()),
        }
        return {f"combat/{job}": each for job, each in jobs.items()}

    def start(self, request: BaseStartRequest[Any, Any, Any], roller: Roller) -> Model:
        battle = Battle.start(self.rules, request, roller, POLICIES[request.reactions])
        return unchecked(self._step, _report(battle, None, request.views, None))

    def step(self, request: messages.StepRequest[Any, Any, Any], roller: Roller) -> Model:
        battle, player = self._open(request, roller)
        self._act(battle, player, request.action, request.gm, POLICIES[request.reactions])
        return unchecked(self._step, _report(battle, request.state, request.views, player))

    def play(self, request: messages.PlayRequest[Any, Any, Any], roller: Roller) -> Model:
        battle, player = self._open(request, roller)
        ids: set[str] = set()
        automatic = Automatic(ids, POLICIES[request.reactions], roller.seed)
        # The action may bring in some who are named, so an unknown name is tried again after it.
        for typed in request.auto:
            with suppress(Refusal):
                ids |= named(battle.fight, [typed])
        if request.action is not None:
            self._act(battle, player, request.action, request.gm, automatic)
        try:
            ids |= named(battle.fight, [each for each in request.auto if each not in ids])
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.detail) if player else refusal from None
        stopped = play(battle, automatic, request.max_rounds, MOST_STEPS_IN_A_PLAY)
        actions = [
            Answer(actor=each[0], choice=each[1]) if isinstance(each, tuple) else each
            for each in battle.taken
        ]
        more = {"stopped": stopped, "actions": actions, "summary": summary(battle)}
        return unchecked(self._played, _report(battle, request.state, request.views, player) | more)

    def actions(self, request: messages.StateRequest[Any]) -> Model:
        battle = Battle(self.rules, request.state, NO_DICE)
        player = None if request.player is None else Player(battle, request.player)
        offers = [self._offered(battle, player, *each) for each in (player or battle).offers()]
        for offer in [each for each in offers if each.has_odds][:MOST_ODDS_IN_A_LIST] if request.odds else ():
            with suppress(Refusal):
                offer.odds = (
                    player.odds(offer.action, None, {}, None) if player else battle.odds(offer.action)
                )
        pending = player.may_see(battle.pending) if player else battle.pending
        return unchecked(self._offers, {"actions": offers, "pending": pending})

    def odds(self, request: messages.AttackOddsRequest[Any, Any]) -> AttackOdds:
        battle = Battle(self.rules, request.state, NO_DICE)
        if request.player is not None:
            return Player(battle, request.player).odds(
                request.action, request.gm, request.assume, request.target
            )
        return battle.odds(
            with_gm_fields(self.rules, request.action, request.gm), request.assume, request.target
        )

    def view(self, request: messages.ViewRequest[Any]) -> View:
        return view(Battle(self.rules, request.state, NO_DICE), request.side)

    def simulate(self, request: messages.BaseSimulateRequest[Any, Any, Any, Any]) -> simulate.Simulation:
        battle, seed = self.to_simulate(request), request.seed or ""
        runs = range(request.first_run, request.first_run + request.runs)
        return simulate.result(
            battle, seed, request.first_run, simulate.run_many(battle, seed, runs, request.max_rounds)
        )

    def to_simulate(self, request: messages.BaseSimulateRequest[Any, Any, Any, Any]) -> AnyBattle:
        """The battle that each run begins from."""
        if (request.combatants is None) == (request.state is None):
            raise Refusal("not_allowed", "A simulation needs either `combatants` or a `state`, and not both.")
        if request.state is None:
            roster: Any = request
            return Battle.muster(self.rules, roster, NO_DICE)
        for_a_roster = self.rules.start_type.model_fields.keys() - {"seed", "reactions", "views", "packs"}
        opening = [
            name
            for name, value in request.model_dump(include=for_a_roster, exclude_defaults=True).items()
            if value
        ]
        if opening:
            raise Refusal("not_allowed", f"`{min(opening)}` is for a roster. A `state` has its own.")
        return Battle(self.rules, request.state, NO_DICE)

    def end(self, request: messages.StateRequest[Any]) -> Model:
        if request.player is not None:
            raise Refusal("gm_only", "Only the GM may end a fight.")
        battle = Battle(self.rules, request.state, NO_DICE)
        ended = battle.end()
        answer: Model = self._ending(
            characters=[{"id": id, "character": character} for id, character in ended.characters.items()],
            loot=[{"from": id, "item": item} for id, item in ended.loot],
            events=battle.events(),
        )
        return answer

    def _open(self, request: messages.Stepping[Any, Any], roller: Roller) -> tuple[AnyBattle, Player | None]:
        shelf, state = self.rules.characters.shelf, request.state
        table = shelf.table(request, state.house_rules) if request.packs or request.approved_only else None
        battle = Battle(self.rules, state, roller, table)
        return battle, None if request.player is None else Player(battle, request.player)

    def _act(
        self, battle: AnyBattle, player: Player | None, action: BaseAction, added: Json | None, policy: Policy
    ) -> None:
        battle.act(
            player.authorise(action, added) if player else with_gm_fields(self.rules, action, added), policy
        )

    def _offered(self, battle: AnyBattle, player: Player | None, action: BaseAction, plan: Plan) -> Any:
        actor = vars(action)["actor"]
        out_of_turn = actor != battle.state.turn and not isinstance(action, Answer)
        fields = {
            "action": action,
            "label": f"{battle.fight.unit(actor)}: {plan.label}" if out_of_turn else plan.label,
            "cost": plan.cost,
            "has_odds": plan.target is not None and (player is None or player.knows(plan.target)),
            "range": plan.range,
            "spaces": plan.spaces() if plan.spaces else None,
            "locations": plan.locations and list(plan.locations),
        }
        return unchecked(self._offer, fields)


def _report(
    battle: AnyBattle, sent: BaseState[Any, Any] | None, with_views: bool, player: Player | None
) -> Json:
    """The last that is done with a battle, since later requests share its combatants."""
    question, units = battle.pending, battle.state.combatants
    earlier = {unit.id: unit for unit in sent.combatants} if sent else {}
    for place, unit in enumerate(units):
        was = earlier.get(unit.id)
        if was is not None and was.__dict__ == unit.__dict__:
            units[place] = was
        remember(units[place])
    return {
        "state": battle.state,
        "events": battle.events(),
        "pending": player.may_see(question) if player else question,
        "waiting_for": question and question["actor"],
        "over": question is None and battle.over,
        "warnings": battle.warnings,
        "views": views(battle) if with_views else None,
        **battle.roller.report(),
    }
