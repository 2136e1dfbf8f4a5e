"""A fight during one action: the questions that it puts, and what is still to come of it."""

from collections.abc import Container, Mapping
from typing import Any, Unpack

from rulewright.engine.combat.actions import BaseAction
from rulewright.engine.combat.fight import Fight
from rulewright.engine.combat.questions import ACCEPT, DECLINE, DECLINE_ALL, Advice
from rulewright.engine.events.model import Facts
from rulewright.engine.events.narration import About
from rulewright.engine.features.effects import Grant, Outcome, Period
from rulewright.engine.features.feature import QuestionId
from rulewright.games.psychodriver.combat.attack.model import Queued
from rulewright.games.psychodriver.combat.ground.places import Places
from rulewright.games.psychodriver.combat.limits import is_spent, spend
from rulewright.games.psychodriver.combat.state import Armament, Faculties, State, Unit
from rulewright.games.psychodriver.content.catalog import FEATURE_NAMES


class Scene(Places):
    dead_before: Container[str] = ()
    """Those who were dead as the action began."""
    blind_side: str | None = None
    """During a strike at a hidden enemy, the attacker's side. It must learn nothing, so it spends nothing."""
    continues_copilot = False
    """Whether the action is the rest of one that a second mind began."""

    def __init__(self, fight: Fight[State, Unit], action: BaseAction | None = None) -> None:
        Places.__init__(self, fight, action)
        self.queue: list[Queued] = []
        self.last: list[Queued] = []
        """What comes once the action is over."""

    @classmethod
    def of(cls, fight: Fight[State, Unit]) -> "Scene":
        """The action that is under way, if one is."""
        return fight if isinstance(fight, Scene) else cls(fight)

    def is_blind(self, unit: Unit) -> bool:
        return unit.side == self.blind_side

    def spend(self, owner: Unit, key: str, period: Period) -> bool:
        return not self.is_blind(owner) and super().spend(owner, key, period)

    def befall(self, grant: Grant, outcome: Outcome, owner: Unit, other: Unit | None) -> None:
        if not (outcome.to == "self" and self.is_blind(owner)):
            super().befall(grant, outcome, owner, other)

    def mind(self, unit: Unit) -> Faculties:
        return unit.copilot if unit.copilot and unit is self.actor and self.said.get("copilot") else unit

    def swifter_by(self, unit: Unit) -> int:
        """What the mind in control adds to speed and Dodge. An NPC's stats feed neither."""
        mind = self.mind(unit)
        if mind is unit or not unit.doll:
            return 0
        return mind.stats.get("swiftness", 0) - unit.stats.get("swiftness", 0)

    def skip(self, unit: Unit, feature: str, fact: str, about: Unit | None = None) -> None:
        """Says, once in an action, that a feature did nothing for want of a fact. It may hold `{about}`."""
        if ("", unit.id, feature) not in self.marks:
            self.marks.add(("", unit.id, feature))
            line = "{feature} is skipped for {actor}: nothing states " + fact + "."
            own = (grant for grant in unit.grants if grant.id == feature)
            words = {"feature": (next(own, None) or FEATURE_NAMES[feature]).name, "about": about}
            self.tell("skipped", line, words, actor=unit.id, feature=feature)

    def known(
        self, fact: bool | None, unit: Unit, feature: str, name: str, about: Unit | None = None
    ) -> bool:
        if fact is None:
            self.skip(unit, feature, name, about)
        return bool(fact)

    def announce(
        self,
        unit: Unit,
        template: str,
        words: Mapping[str, Any] | None = None,
        private: bool = False,
        **facts: Unpack[Facts],
    ) -> None:
        """Tells of a feature at work."""
        facts["actor"] = unit.id
        self.tell("feature", template, words or {}, private=private, **facts)

    def reason(self, unit: Unit, target: Unit | None, why: str) -> dict[str, About]:
        """The word `why` for an action that came to nothing. It has the actor's numbers and the target."""
        return {"why": About(target if target and target.hidden else unit, why)}

    def accepts(
        self,
        unit: Unit,
        feature: QuestionId,
        text: str,
        weapon: Armament | None = None,
        advice: Advice | None = None,
    ) -> bool:
        """Offers a feature that is not used up, and spends it if it is taken."""
        if is_spent(unit, feature, weapon) or not self.offer(unit, feature, text, None, advice):
            return False
        spend(unit, feature, weapon=weapon)
        return True

    def presume(
        self,
        unit: Unit,
        feature: QuestionId,
        text: str,
        options: Mapping[str, str] | None = None,
        ask: bool = True,
    ) -> str | None:
        """Offers a part of the unit's own attack. Unlike a reaction, it is taken unless an answer declines.

        Without `ask` it never stops the action, so only a standing or an assumed answer declines it.
        """
        labels = {**(options or {ACCEPT: "Accept"}), DECLINE: "Decline"}
        policy = self.decider.policy
        self.decider.policy = policy if ask else DECLINE_ALL
        try:
            choice = self.ask(unit, feature, text, labels, default=ACCEPT)
        finally:
            self.decider.policy = policy
        return None if choice == DECLINE else choice

    def choose(
        self,
        unit: Unit,
        feature: QuestionId,
        text: str,
        among: list[Unit],
        presumed: bool = False,
        advice: Advice | None = None,
    ) -> Unit | None:
        """Asks for one of `among`. `accept` stands for the first, and each one's id for itself."""
        if not among:
            return None
        by_choice = {ACCEPT: among[0]} | {choice_for(other.id): other for other in among if len(among) > 1}
        labels = {choice: "" if other is among[0] else str(other) for choice, other in by_choice.items()}
        labels[ACCEPT] = str(among[0]) if len(among) > 1 else f"Accept ({among[0]})"
        choice = (
            self.presume(unit, feature, text, labels)
            if presumed
            else self.offer(unit, feature, text, labels, advice)
        )
        return by_choice[choice] if choice else None

    def next(self, *tasks: Queued) -> None:
        """Puts these ahead of all else that is to come."""
        self.queue[:0] = tasks

    def run_one(self) -> None:
        run, strike = self.queue.pop(0)
        run(self, strike)

    def run_all(self) -> None:
        while self.queue:
            self.run_one()

    def interrupt(self, task: Queued) -> None:
        """Runs a task and all that comes of it, in the middle of something else."""
        waiting, self.queue = self.queue, [task]
        self.run_all()
        self.queue = waiting


def choice_for(id: str) -> str:
    """An id as an answer, kept apart from the two that every question has."""
    return f"the {id}" if id in (ACCEPT, DECLINE) else id
