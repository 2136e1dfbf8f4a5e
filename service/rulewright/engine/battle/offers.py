"""What may be done in a fight as it stands, and an attack's odds."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from rulewright.engine.combat.actions import BaseAction, Plan
from rulewright.engine.combat.fight import AnyFight
from rulewright.engine.combat.odds import AttackOdds, summarise
from rulewright.engine.combat.questions import check_answers
from rulewright.refusal import Refusal


def candidates(fight: AnyFight, actors: Collection[str] | None = None) -> Iterator[BaseAction]:
    """Actions worth trying, for these combatants or for all."""
    units = [fight.by_id[id] for id in fight.state.order if actors is None or id in actors]
    current = next((each for each in units if each.id == fight.state.turn), None)
    if current and current.active:
        yield from fight.rules.candidates(fight, current)
    for unit in units:
        if unit is not current and unit.active:
            yield from fight.rules.out_of_turn(fight, unit)
    if current:
        yield fight.rules.end_turn_type(actor=current.id)


def allowed(fight: AnyFight, actions: Iterable[BaseAction]) -> list[tuple[BaseAction, Plan]]:
    found, plan = [], fight.rules.plan
    for action in actions:
        try:
            found.append((action, plan(fight, action)))
        except Refusal as refusal:
            if other := fight.rules.instead(fight, action, refusal):
                found += allowed(fight, [other])
    return found


def subject_of_odds(fight: AnyFight, action: BaseAction, target: str | None) -> str:
    aimed_at = fight.rules.plan(fight, action).target
    if aimed_at is None and target is None:
        raise Refusal(
            "not_allowed", "Odds are for an attack. For an area, say which `target` they are about."
        )
    id: str = fight.unit(target or aimed_at or "").id
    return id


def odds_in(fight: AnyFight, action: BaseAction, assume: Mapping[str, str], target: str | None) -> AttackOdds:
    if assume:
        check_answers(assume, fight.rules.questions(fight.units))
    subject = subject_of_odds(fight, action, target)
    return summarise(subject, fight.rules.attack_results(fight.state, action, subject, assume))
