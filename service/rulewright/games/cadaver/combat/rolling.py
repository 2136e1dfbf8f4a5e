"""A roll inside a fight, with the rerolls and boosts that it offers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from rulewright.dice.quantities import Rolled
from rulewright.engine.combat.questions import ACCEPT, Advice
from rulewright.engine.events.model import Facts
from rulewright.engine.events.narration import APPARENT
from rulewright.engine.ledger import Part, part, total
from rulewright.games.cadaver.combat.state import Fight, Unit
from rulewright.games.cadaver.combat.tactics import advice
from rulewright.games.cadaver.combat.wounds import pay
from rulewright.games.cadaver.content.terms import POOL_NAMES
from rulewright.games.cadaver.features.hooks import BOOST_AFTER, REROLL
from rulewright.games.cadaver.rolls import COST_AFTER, TARGET, Attempt, reroll_offer, roll_d10
from rulewright.refusal import Refusal

# A question lists boosts up to this far past the least that helps.
_BOOST_SPAN = 20


@dataclass(slots=True, unsafe_hash=True)
class Result:
    die: Rolled
    parts: list[Part] = field(compare=False)
    total: int
    target_number: int
    rerolled_by: frozenset[str] = frozenset()
    challenged: bool = False
    """Whether the side that this total goes against has had its chance to reroll it."""

    @property
    def success(self) -> bool:
        return self.total >= self.target_number

    def facts(self, actor: Unit) -> Facts:
        return {
            "actor": actor.id,
            "total": self.total,
            "parts": self.parts,
            "faces": list(self.die.faces),
            "target_number": self.target_number,
            "success": self.total >= self.target_number,
        }


@dataclass(slots=True, eq=False)
class Roll:
    """A roll that is about to be made."""

    fight: Fight
    unit: Unit
    attempt: Attempt
    target_number: int
    worth: Callable[[int], int]
    """How good a successful total is, so that no boost is offered that would change nothing."""
    against: Unit | None = None
    veiled: Sequence[Part] = ()
    """The parts that come from the features of the one that it is against, and so are among its secrets."""

    def make(self) -> Result:
        self.pay()
        result = self._throw(self.attempt.parts)
        for stage in self.later_stages():
            result = stage(result)
        return result

    def pay(self) -> None:
        for cost in self.attempt.costs:
            pay(self.fight, self.unit, *cost)
        if tags := self.attempt.unused_tags:
            line = "These tags change nothing for {actor}: {tags}."
            self.fight.tell("note", line, {"tags": ", ".join(tags)}, actor=self.unit.id, feature="tags")

    def result_of(self, die: Rolled, bonuses: list[Part]) -> Result:
        return Result(die, [part("d10", die.value), *bonuses], die.value + total(bonuses), self.target_number)

    def later_stages(self) -> Sequence[Callable[[Result], Result]]:
        """What may change a thrown roll. They are apart so that odds can merge equal results between them."""
        lucky = (REROLL in self.unit.hooks) + (self.against is not None and REROLL in self.against.hooks)
        rerolls = (self._rerolled,) * lucky
        return (*rerolls, self._boosted, *rerolls)

    def apparent(self, result: Result) -> dict[str, Facts]:
        """Words for an event, which give the roll as it looks to those who do not know its target."""
        if not self.veiled or self.fight.quiet:
            return {}
        parts = [each for each in result.parts if not any(each is secret for secret in self.veiled)]
        return {APPARENT: {"total": total(parts), "parts": parts}}

    def _throw(self, bonuses: list[Part]) -> Result:
        result = self.result_of(roll_d10(self.fight.dice, self.unit), bonuses)
        if not self.fight.quiet:
            facts = result.facts(self.unit)
            if self.against:
                facts["target"] = self.against.id
            line = "{actor} rolls[ {total}][ against {target_number}]."
            self.fight.tell("roll", line, self.apparent(result), **facts)
        return result

    def _as_known(self, result: Result) -> tuple[int, int, str | None]:
        """The total and the target number as the roller's side knows them, and words for any secret."""
        if self.against is None or self.fight.knows(self.unit, self.against):
            return result.total, result.target_number, None
        return result.total - total(self.veiled), TARGET, f"{self.against}'s defense"

    def _rerolled(self, result: Result) -> Result:
        """Whoever the result goes against may reroll it, once. A boost stays on the new die."""
        fight, unit = self.fight, self.unit
        loser = self.against if result.success else unit
        if loser is None or result.challenged or loser.id in result.rerolled_by:
            return result
        if result.success:
            question = f"{unit}'s {result.total if fight.knows(loser, unit) else 'attack'} would hit."
            bought = buys_reroll(fight, loser, f"{question} Force a reroll?")
        else:
            reached, needed, secret = self._as_known(result)
            question = f"{reached} falls short of {secret or needed}. Reroll it?"
            bought = buys_reroll(
                fight, loser, question, lambda: advice.reroll(self.attempt, needed - reached)
            )
        if not bought:
            return replace(result, challenged=True)
        second = self._throw(result.parts[1:])
        kept = (min if result.success else max)(result, second, key=lambda each: each.total)
        return replace(kept, rerolled_by=result.rerolled_by | {loser.id})

    def _boosted(self, result: Result) -> Result:
        fight, unit, attempt, success = self.fight, self.unit, self.attempt, result.success
        if attempt.boosted or (success and not fight.state.house_rules.boost_successes):
            return result
        reached, needed, secret = self._as_known(result)
        short, pool = result.target_number - result.total, POOL_NAMES[attempt.pool]
        most = min(attempt.most_boosts, getattr(unit, attempt.pool) // COST_AFTER)
        # Against a secret, what is offered goes by what is known, and `accept` buys whatever it takes.
        least = 1 if success else max(needed - reached, 1)
        counts = self._worth_buying(reached, range(least, min(most, least + _BOOST_SPAN) + 1), success)
        if not counts:
            return result
        labels = {id: f"+{count} for {count * COST_AFTER} {pool}" for id, count in counts.items()}
        if secret and not success:
            labels[ACCEPT] = f"Just enough to hit, up to +{most} ({COST_AFTER} {pool} for each +1)"
            counts[ACCEPT] = short
        question = f"{unit} has {reached} against {secret or needed}. Boost it?"
        choice = fight.offer(unit, BOOST_AFTER, question, labels, lambda: advice.boost(unit, attempt, least))
        if choice is None:
            return result
        if counts[choice] > most:
            line = "No boost that {actor} can buy is enough, and none is bought."
            fight.tell("note", line, actor=unit.id, feature=BOOST_AFTER)
            return result
        pay(fight, unit, attempt.pool, counts[choice] * COST_AFTER, BOOST_AFTER)
        parts = [*result.parts, part(BOOST_AFTER, counts[choice])]
        return Result(result.die, parts, total(parts), result.target_number, result.rerolled_by)

    def _worth_buying(self, reached: int, affordable: range, success: bool) -> dict[str, int]:
        """By the option's id, each count of boosts that does more than any smaller one."""
        best, counts = self.worth(reached) if success else -1, dict[str, int]()
        for count in affordable:
            if (worth := self.worth(reached + count)) > best:
                best, counts[f"plus_{count}" if counts else ACCEPT] = worth, count
        return counts


def steps_over(result: int, threshold: int) -> int:
    """1 at the threshold, and 1 more for every 2 above it."""
    return (result - threshold) // 2 + 1 if result >= threshold else 0


def buys_reroll(fight: Fight, unit: Unit, question: str, advised: Advice | None = None) -> bool:
    offer = reroll_offer(unit)
    if offer is None or not unit.active or unit.essence < offer[1]:
        return False
    feature, cost = offer
    if not fight.offer(unit, feature, question, {ACCEPT: f"Reroll ({cost} Essence)"}, advised):
        return False
    pay(fight, unit, "essence", cost, feature)
    return True


def living(unit: Unit) -> Unit:
    if unit.status == "dead":
        raise Refusal("not_allowed", f"{unit} is dead already.")
    return unit
