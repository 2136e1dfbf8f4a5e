"""A fight as the rules see it: what they read, change, roll, tell and ask through."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypedDict, Unpack, cast

from rulewright.dice.quantities import Dice
from rulewright.engine.combat.actions import GmActionOn
from rulewright.engine.combat.questions import ACCEPT, DECLINE, Advice, Decider, WithSynonyms
from rulewright.engine.combat.state import BaseCombatant, StateT, UnitT
from rulewright.engine.events.model import Facts, Question
from rulewright.engine.events.narration import UNSEEN, About, Logged
from rulewright.engine.features.effects import Grant, Outcome, Period
from rulewright.engine.features.evaluate import Circumstances, rolled
from rulewright.engine.features.feature import QuestionId
from rulewright.engine.features.happenings import DROPS
from rulewright.engine.ledger import Part, part
from rulewright.refusal import Refusal
from rulewright.spelling import fold, match, near_misses

if TYPE_CHECKING:
    from rulewright.engine.combat.rules import CombatRules

MOST_SET_OFF = 100
"""How many effects may heal, harm or give a condition in one action. Those after that do nothing."""

_NOTHING: Mapping[str, Any] = {}


class Credit(TypedDict, total=False):
    actor: str
    feature: str
    faces: list[int]


class Cause(NamedTuple):
    """Where damage or healing comes from, when that is not an attack."""

    source: str = "gm"
    """`gm`, or the id of the entry whose effect it is."""
    by: Any = None
    """The combatant who gets the credit."""
    faces: tuple[int, ...] = ()
    action: GmActionOn | None = None
    """The GM's action, for the fields that the game gives it."""

    def parts(self, amount: int) -> list[Part]:
        return [part(self.source, amount)]

    def facts(self) -> Credit:
        facts: Credit = {"actor": self.by.id} if self.by else {}
        if self.source != "gm":
            facts["feature"] = self.source
        if self.faces:
            facts["faces"] = list(self.faces)
        return facts


class Fight(Generic[StateT, UnitT]):
    """Rules keep nothing between actions but `state`, and never read `state.step`, so that they replay."""

    def __init__(
        self,
        rules: "CombatRules[StateT, UnitT]",
        state: StateT,
        dice: Dice,
        decider: Decider,
        quiet: bool = False,
    ) -> None:
        self.rules = rules
        self.state = state
        self.dice = dice
        self.decider = decider
        self.quiet = quiet
        """Whether nobody will read the events' text, as in odds and simulations."""
        self.units: list[UnitT] = state.combatants
        self.by_id: dict[str, UnitT] = {unit.id: unit for unit in self.units}
        self.log: list[Logged] = []
        self.set_off = 0
        self.marks: set[tuple[str, ...]] = set()
        """What has happened in this action. Each starts with the id of the unit that it is about."""
        self.memo: dict[Any, Any] = {}
        """What has been worked out since the GM last acted, in any run. It must change no result."""

    @property
    def current(self) -> UnitT:
        return self.by_id[self.state.turn]

    def find(self, id: str | None) -> UnitT | None:
        return None if id is None else self.by_id.get(id)

    def unit(self, id: str) -> UnitT:
        """The combatant, or the refusal `unknown_id`."""
        unit = self.by_id.get(id) or self.find(match(id, self.by_id))
        if unit is None:
            suggestions = near_misses(id, {fold(each): each for each in self.by_id})
            raise Refusal("unknown_id", f"Nobody in this fight is called '{id}'.", suggestions=suggestions)
        return unit

    def target(self, actor: UnitT, id: str) -> UnitT:
        """The combatant, if the actor can aim at it."""
        unit = self.unit(id)
        if unit.hidden_from(actor):
            raise Refusal("not_allowed", f"{unit} is hidden, and cannot be targeted.")
        return unit

    def allies(self, unit: UnitT) -> list[UnitT]:
        """The others on its side who are active."""
        side = unit.side
        return [
            each for each in self.units if each.side == side and each.status == "active" and each is not unit
        ]

    def hostiles(self, unit: UnitT) -> list[UnitT]:
        """Those on other sides who are active, hidden or not."""
        side = unit.side
        return [each for each in self.units if each.side != side and each.status == "active"]

    def seen_hostiles(self, unit: UnitT) -> list[UnitT]:
        return [each for each in self.hostiles(unit) if not each.hidden]

    def name(self, unit: UnitT, to: UnitT) -> str:
        """What a question or a refusal for one combatant may call another."""
        return UNSEEN if unit.hidden_from(to) else str(unit)

    def knows(self, unit: UnitT, other: UnitT) -> bool:
        """Whether one combatant's side knows another's numbers."""
        return other.side == unit.side or (other.revealed and not other.hidden)

    def tell(
        self,
        type: str,
        template: str,
        words: Mapping[str, Any] = _NOTHING,
        *,
        private: bool = False,
        **facts: Unpack[Facts],
    ) -> None:
        """Logs an event. `template` is a constant, in the form that `events/narration.py` reads.

        With `private`, only those who know its subject's numbers learn of it. Odds and simulations read two
        types: `attack` (actor, target, success, critical) and `damage` (actor, target, amount).
        """
        named = _NOTHING if self.quiet else self._cast(facts, words)
        self.log.append(
            tuple.__new__(Logged, (type, facts, template, words, private, named))
        )  # Twice as quick.

    def _cast(self, facts: Facts, words: Mapping[str, Any]) -> Mapping[str, tuple[Any, bool]]:
        ids = [facts.get("actor"), facts.get("target"), *facts.get("order", ())]
        for word in words.values():
            if type(word) is About or BaseCombatant in type(word).__mro__:
                ids.append(word.unit.id if type(word) is About else word.id)
        return {id: (unit := self.by_id[id], unit.hidden) for id in ids if id}

    def ask(
        self,
        unit: UnitT,
        feature: QuestionId,
        text: str,
        options: Mapping[str, str],
        advice: Advice | None = None,
        default: str | None = None,
    ) -> str:
        """A question that must be answered. Its text and labels may tell only what the unit's side knows.

        `options` labels each id. The first is the default, and what tactics take, unless those are given.
        One with an empty label is taken but not listed.
        """
        first = next(iter(options))
        question: Question = {
            "actor": unit.id,
            "feature": feature,
            "text": text,
            "options": [{"id": id, "label": label} for id, label in options.items() if label],
        }
        if len(question["options"]) < len(options):
            unlisted = WithSynonyms(question)
            unlisted.synonyms = [id for id, label in options.items() if not label]
            question = cast(Question, unlisted)
        return self.decider.decide(unit, question, default or first, advice or (lambda: first))

    def offer(
        self,
        unit: UnitT,
        feature: QuestionId,
        text: str,
        options: Mapping[str, str] | None = None,
        advice: Advice | None = None,
    ) -> str | None:
        """An optional reaction: the choice, or None if declined. Its plain form has the id `accept`."""
        choices = {**(options or {ACCEPT: "Accept"}), DECLINE: "Decline"}
        choice = self.ask(unit, feature, text, choices, advice, DECLINE)
        return None if choice == DECLINE else choice

    def spend(self, owner: UnitT, key: str, period: Period) -> bool:
        """Uses up something limited, and says whether it was there to use."""
        fresh = key not in owner.spent
        owner.spent[key] = period
        return fresh

    def befall(self, grant: Grant, outcome: Outcome, owner: UnitT, other: UnitT | None) -> None:
        """Carries out an effect that heals, harms or gives a condition."""
        unit = other if outcome.to == "other" else owner
        if unit is None or unit.status == "dead" or self.set_off >= MOST_SET_OFF:
            return
        self.set_off += 1
        if outcome.apply:
            cause = Cause(grant.id, owner)
            self.rules.afflict(self, unit, outcome.apply.condition, outcome.apply.turns, cause)
            return
        written = outcome.harm if outcome.heal is None else outcome.heal
        amount = rolled(written or 0, self.dice, self.rules.features.dialect)
        cause, was_active = Cause(grant.id, owner, amount.faces), unit.active
        (self.rules.damage if outcome.heal is None else self.rules.heal)(
            self, unit, max(amount.value, 0), cause
        )
        if was_active and not unit.active and unit is not owner:
            DROPS.fire(owner.hooks, Circumstances(owner, unit, self.dice, self))


AnyFight = Fight[Any, Any]
