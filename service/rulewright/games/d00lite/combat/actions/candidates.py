"""The actions worth trying on a turn. Those that their planners allow are offered."""

from collections.abc import Iterator

from rulewright.engine.combat import uses
from rulewright.engine.combat.actions import BaseAction
from rulewright.games.d00lite.combat.actions.model import Act, Attack, Contest, MakeCheck, Switch
from rulewright.games.d00lite.combat.state import Scene, Unit
from rulewright.model import unchecked


def candidates(fight: Scene, unit: Unit) -> Iterator[BaseAction]:
    actor, others = unit.id, [each.id for each in fight.units if each.side != unit.side]
    yield from [
        unchecked(Attack, {"actor": actor, "weapon": each.name, "target": id})
        for id in others
        for each in unit.weapons
    ]
    yield from uses.candidates(fight, unit)
    yield from [unchecked(MakeCheck, {"actor": actor, "ability": id}) for id in unit.abilities]
    yield from [unchecked(MakeCheck, {"actor": actor, "skill": id}) for id in unit.skills]
    for enemy in fight.hostiles(unit):
        yield unchecked(Contest, {"actor": actor, "ability": "str", "target": enemy.id})
    yield Act(actor=actor)
    for each in unit.switches if unit.systems or unit.shields else ():
        yield Switch(actor=unit.id, system=each.name, on=each.name in unit.switched_off)
