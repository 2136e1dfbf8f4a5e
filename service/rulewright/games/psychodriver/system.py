"""All that PSYCHODRIVER declares."""

from rulewright.engine.system import Examples, GameInfo, System
from rulewright.games.psychodriver import (
    checks,
    examples,
    features,  # noqa: F401 (their code attaches itself)
)
from rulewright.games.psychodriver.combat.apply import apply
from rulewright.games.psychodriver.combat.npc import SimulateRequest
from rulewright.games.psychodriver.combat.rules import PsychodriverCombat
from rulewright.games.psychodriver.content.catalog import RULES_REVISION, catalog, rulings

SYSTEM = System(
    info=GameInfo(
        id="psychodriver",
        name="PSYCHODRIVER",
        authors="Alice (Amity, Adora, ShadeFish), with Tetra, Allison, Marilyn Dorothy, Nora Christine, "
        "Elizabeth and Lorelei",
        summary="Grid tactics and messy drama among factory-made psychic soldiers. It has mature themes.",
        rules_revision=RULES_REVISION,
    ),
    catalog=catalog,
    rulings=rulings,
    check=checks.check,
    check_odds=checks.odds,
    combat=PsychodriverCombat(),
    apply=apply,
    own_types={"simulate_request": SimulateRequest},
    examples=Examples(
        character=examples.character,
        draft=examples.draft,
        advance=examples.advance,
        check=examples.check,
        apply=examples.apply,
        opening=examples.opening,
        attack=examples.ATTACK,
    ),
)
