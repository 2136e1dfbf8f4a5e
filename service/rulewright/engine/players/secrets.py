"""A fight as some sides know it."""

from rulewright.engine.combat.fight import AnyFight
from rulewright.engine.copying import clone
from rulewright.engine.events.audience import Audience
from rulewright.spelling import fold


def as_seen(fight: AnyFight, audience: Audience) -> AnyFight:
    """The fight, to look at, with no trace of those whom the audience cannot see. Their turn is nobody's."""
    unseen = {unit.id for unit in fight.units if not audience.sees(unit)}
    if not unseen:
        return fight
    state = fight.state
    units = [clone(unit) for unit in fight.units if unit.id not in unseen]
    spelt = set(map(fold, unseen))
    for unit in units:
        fight.rules.unlink(unit, unseen)
        if unit.answers and not audience.owns(unit):  # One may name an ally.
            unit.answers = {id: choice for id, choice in unit.answers.items() if fold(choice) not in spelt}
    order = [id for id in state.order if id not in unseen]
    turn = "" if state.turn in unseen else state.turn
    return fight.rules.look(state.model_copy(update={"combatants": units, "order": order, "turn": turn}))
