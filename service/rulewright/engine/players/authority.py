"""What someone who plays some of the combatants may send, list and weigh up.

Each is first tried in the fight as the player knows it, so that no refusal can tell of a hidden combatant.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from rulewright.engine.battle.battle import Battle
from rulewright.engine.battle.offers import allowed, candidates, odds_in, subject_of_odds
from rulewright.engine.combat.actions import Answer, BaseAction, GmAction, Plan
from rulewright.engine.combat.odds import AttackOdds
from rulewright.engine.combat.rules import CombatRules
from rulewright.engine.events.audience import Audience
from rulewright.engine.events.model import Question
from rulewright.engine.players.secrets import as_seen
from rulewright.model import Json
from rulewright.refusal import Refusal
from rulewright.spelling import match


def with_gm_fields(rules: CombatRules[Any, Any], action: BaseAction, added: Json | None) -> BaseAction:
    """The action with the fields that the holder adds to it."""
    if not added:
        return action
    sent = action.model_dump(exclude_defaults=True, by_alias=True)
    spelt = {
        type(action).field_named(name) or name: value for name, value in added.items() if value is not None
    }
    return rules.parse_action({**sent, **spelt, "type": action.type}, "/gm")


class Player:
    def __init__(self, battle: Battle[Any, Any], ids: Iterable[str]) -> None:
        self.battle, fight = battle, battle.fight
        self.ids: list[str] = []
        for typed in ids:
            if (id := match(typed, fight.by_id)) is None:
                raise Refusal("unknown_id", f"Nobody in this fight is called '{typed}'.")
            self.ids.append(id)
        self.audience = Audience.of(fight.by_id[id].side for id in self.ids)
        self.seen = as_seen(fight, self.audience)

    def may_see(self, question: Question | None) -> Question | None:
        """The question, if it is for one of the player's sides."""
        asked = question and self.battle.fight.find(question["actor"])
        return question if asked and self.audience.owns(asked) else None

    def authorise(self, action: BaseAction, added: Json | None) -> BaseAction:
        """The action with the holder's fields, or a refusal that the player may be shown."""
        self._check_sender(action)
        rules, question = self.battle.rules, self.battle.pending
        whole = with_gm_fields(rules, action, added)
        if question is None:
            rules.check_player(self.seen, action)
            rules.plan(self.seen, self._as_known(action, added))
        elif not isinstance(action, Answer):
            raise self._answer_required()
        elif question["actor"] not in self.ids:
            raise Refusal("not_yours", "The question that waits is another's to answer.")
        if question is None and self.seen is not self.battle.fight:
            try:
                rules.plan(self.battle.fight, whole)
            except Refusal:
                raise Refusal("not_allowed", "That cannot be done now.") from None
        return whole

    def offers(self) -> list[tuple[BaseAction, Plan]]:
        if question := self.battle.pending:
            return self.battle.offers() if question["actor"] in self.ids else []
        worth_trying: list[BaseAction] = []
        for action in candidates(self.seen, self.ids):
            try:
                self.battle.rules.check_player(self.seen, action)
            except Refusal:
                continue
            stated = {path.partition("/")[0] for path in action.gm_fields()}
            bare = _without(action, stated) if stated else action
            if bare is action or bare not in worth_trying:
                worth_trying.append(bare)
        return allowed(self.seen, worth_trying)

    def knows(self, id: str) -> bool:
        return self.audience.knows(self.seen.unit(id))

    def odds(
        self, action: BaseAction, added: Json | None, assume: Mapping[str, str], target: str | None
    ) -> AttackOdds:
        """They leave out whatever a bystander that the player does not know might do."""
        self._check_sender(action)
        if self.battle.state.paused:
            raise self._answer_required()
        rules, action = self.battle.rules, self._as_known(action, added)
        subject, aimed_at = subject_of_odds(self.seen, action, target), rules.plan(self.seen, action).target
        for id in (subject, aimed_at or subject):
            if not self.knows(id):
                raise Refusal("secret", f"Those odds depend on what is not known of {self.seen.unit(id)}.")
        units = [each if self.audience.knows(each) else rules.as_bystander(each) for each in self.seen.units]
        return odds_in(
            rules.look(self.seen.state.model_copy(update={"combatants": units})), action, assume, target
        )

    def _check_sender(self, action: BaseAction) -> None:
        if isinstance(action, GmAction):
            raise Refusal("gm_only", f"Only the GM may send `{action.type}`.")
        actor = self.seen.unit(vars(action)["actor"])
        if actor.id not in self.ids:
            raise Refusal("not_yours", f"{actor} is not yours to play.")
        if stated := list(action.gm_fields()):
            details = {path: f"Only the GM may state `{path}`." for path in stated}
            errors: Any = [
                {"pointer": f"/action/{path}", "detail": detail} for path, detail in details.items()
            ]
            raise Refusal("gm_only", details[stated[0]], errors=errors)

    def _as_known(self, action: BaseAction, added: Json | None) -> BaseAction:
        """The holder may list a hidden combatant, as among those whom a blast catches."""
        unseen = self.battle.fight.by_id.keys() - self.seen.by_id.keys()
        return with_gm_fields(self.battle.rules, action, _leaving_out(added, unseen))

    def _answer_required(self) -> Refusal:
        if self.may_see(self.battle.pending):
            return self.battle.answer_required()
        return Refusal("answer_required", "Another side must answer a question first.")


def _without(action: BaseAction, names: Collection[str]) -> BaseAction:
    fields = type(action).model_fields
    return action.model_copy(
        update={name: fields[name].get_default(call_default_factory=True) for name in names}
    )


def _leaving_out(value: Any, ids: Collection[str]) -> Any:
    if type(value) is list:
        return [each for each in value if not (type(each) is str and match(each, ids))]
    if type(value) is dict:
        return {
            key: _leaving_out(each, ids)
            for key, each in value.items()
            if type(each) is not list or key not in ids
        }
    return value
