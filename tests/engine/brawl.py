"""Brawl: a whole game, as small as one can be. Roll a d6 plus Might to reach 4, and a hit deals a d6."""

from typing import Annotated, Literal

from pydantic import Field

from rulewright.dice.roller import RecordedRequest, Roller
from rulewright.engine.access import GmOnly, Public, Secret
from rulewright.engine.catalog import BaseCatalog, Index
from rulewright.engine.character.build import BaseBuild
from rulewright.engine.character.custom import BaseCustom, extended, grants
from rulewright.engine.character.model import BaseCharacter, BaseHouseRules
from rulewright.engine.character.npc import BaseNpc
from rulewright.engine.character.packs import BasePack, TableRequest
from rulewright.engine.character.rules import CharacterRules
from rulewright.engine.character.table import Shelf
from rulewright.engine.checks import BaseCheck, CheckOdds, check_odds
from rulewright.engine.combat import conditions, uses
from rulewright.engine.combat.actions import Plan, TurnAction, UseItem, planner
from rulewright.engine.combat.entrants import BaseEntrant, BaseStartRequest
from rulewright.engine.combat.fight import Cause
from rulewright.engine.combat.rules import CombatRules
from rulewright.engine.combat.state import HIDDEN, BaseCombatant, BaseState, UnitId
from rulewright.engine.features.effects import Effects, ItemUse
from rulewright.engine.features.evaluate import Circumstances
from rulewright.engine.features.faults import Vocabulary
from rulewright.engine.features.feature import BaseFeature, FeatureSet
from rulewright.engine.features.happenings import HAPPENINGS, after_hit
from rulewright.engine.features.hooks import Hook, Modifiers
from rulewright.engine.ledger import Ledger, part, total
from rulewright.engine.rulings import Rulings
from rulewright.engine.system import Examples, GameInfo, System
from rulewright.model import Count, Input, Modifier, Name, at_most
from rulewright.spelling import slug

# Content. A real game reads its entries from TOML.
TALENTS = Index("talent", [
    BaseFeature(id="heavy", name="Heavy", summary="+1 damage.", automation="automatic",
                effects=[{"on": "damage", "add": 1}]),
    BaseFeature(id="payback", name="Payback", summary="Hits back.", automation="asks",
                asks=("accept", "decline")),
])  # fmt: skip
VOCABULARY = Vocabulary(triggers=frozenset({"to_hit", "damage", *HAPPENINGS}))
FEATURES = FeatureSet(TALENTS, VOCABULARY)
Names = Annotated[tuple[Name, ...], at_most(10)]


class HouseRules(BaseHouseRules):
    target: Count = 4


class CustomTalent(Input):
    name: Name
    effects: Effects = ()
    use: ItemUse | None = None
    id = property(lambda self: slug(self.name))
    aliases = property(lambda self: ())


class Custom(BaseCustom):
    talents: Annotated[list[CustomTalent], at_most(500)] = Field(default_factory=list)


def with_custom(written, findings, index=TALENTS):
    return extended(index, [(each.path, each.entry) for each in written], findings)


# Characters.
class Character(BaseCharacter):
    might: Count = 0
    talents: Names = ()
    custom: Custom = Field(default_factory=Custom)
    wounds: Count = 0


class Npc(BaseNpc):
    hp: Count
    might: Count = 0
    talents: Names = ()


class Pack(BasePack[HouseRules, Npc], Custom): ...


def talents_of(names, index, findings):
    return [
        each for at, name in enumerate(names) if (each := findings.look_up(index, name, f"/talents/{at}"))
    ]


class Build(BaseBuild):
    def __init__(self, character, table):
        super().__init__(character, table)
        known = with_custom(self.homebrew, self.findings, table.content)
        self.talents = talents_of(character.talents, known, self.findings)


def validate(build):
    build.findings.budget("points", "", "points", spent=build.character.might + len(build.talents), total=3)


class Numbers:
    def __init__(self, build):
        self.ledger = Ledger()
        self.ledger.add("hp", "base", 10)
        self.ledger.add("hp", "might", 2 * build.character.might)

    def sheet(self):
        return {"hp": self.ledger["hp"]}

    def breakdown(self):
        return self.ledger.lines()


CHARACTERS = CharacterRules(
    character_type=Character,
    sheet_type=dict[str, int],
    shelf=Shelf(Pack, HouseRules, with_custom, VOCABULARY, "brawl"),
    build=Build,
    validate=validate,
    derive=Numbers,
)


# Checks. One function of the dice serves the roll and its odds.
class CheckSetup(TableRequest[HouseRules, Pack]):
    character: Character


class CheckRequest(CheckSetup, RecordedRequest): ...


def attempt(request, table, dice):
    rolled = dice.die(6) + request.character.might
    success = rolled >= table.house_rules.target
    return "success" if success else "failure", success, rolled


def check(request: CheckRequest, table, roller: Roller) -> BaseCheck:
    outcome, success, rolled = attempt(request, table, roller)
    facts = {"total": rolled, "target_number": table.house_rules.target, "success": success}
    return BaseCheck(**facts, outcome=outcome, text=f"A {outcome}, with {rolled}.", **roller.report())


def odds(request: CheckSetup, table) -> CheckOdds:
    return check_odds(lambda dice: attempt(request, table, dice)[:2], ["failure", "success"])


# Combat.
class Unit(BaseCombatant):
    hp: Secret[Count]
    max_hp: Secret[Count]
    might: Secret[Count]
    features: Secret[Names]
    health = property(lambda self: (self.hp, self.max_hp))
    hooks = property(lambda self: FEATURES.table(self.features, self.grants))


class Punch(TurnAction):
    type: Literal["punch"] = "punch"
    target: Public[UnitId]
    modifier: GmOnly[Modifier] = 0


TO_HIT, DAMAGE, PUNCHED = Modifiers(), Modifiers(), Hook()
FEATURES.route("to_hit", TO_HIT, lambda now: now)
FEATURES.route("damage", DAMAGE, lambda now: now)


def punch(fight, actor, target, modifier=0):
    conditions.clear(fight, actor, HIDDEN)
    now = Circumstances(actor, target, fight.dice, fight, attack="melee")
    parts = [part("d6", fight.dice.die(6)), part("might", actor.might), part("modifier", modifier)]
    parts += TO_HIT.parts(actor.hooks, now)
    hit = total(parts) >= fight.state.house_rules.target
    facts = {"actor": actor.id, "target": target.id, "total": total(parts), "parts": parts, "success": hit}
    fight.tell(
        "attack", "{actor} {how} {target}[, with {total}].", {"how": "hits" if hit else "misses"}, **facts
    )
    if hit:
        wound(
            fight, target, [part("d6", fight.dice.die(6)), *DAMAGE.parts(actor.hooks, now)], Cause(by=actor)
        )
        after_hit(now, actor.hooks, target.hooks, dropped=not target.active)
        PUNCHED.fire(target.hooks, fight, target, actor)


def wound(fight, unit, parts, cause):
    parts = [*parts, part("least", max(-total(parts), 0))]
    unit.hp = max(unit.hp - total(parts), 0)
    facts = {"target": unit.id, "amount": total(parts), "parts": parts, "left": unit.hp, **cause.facts()}
    fight.tell("damage", "{target} takes {amount}[, and has {left} left].", **facts)
    if unit.active and not unit.hp:
        unit.status = "dead"
        fight.tell("status", "{target} is dead.", target=unit.id, condition="dead")


def plan_punch(fight, action):
    actor = fight.unit(action.actor)
    target = fight.target(actor, action.target)
    perform = lambda: punch(fight, actor, target, action.modifier)  # noqa: E731
    return Plan(f"Punch {target}", perform, cost=1, ends_turn=True, target=target.id)


PAYBACK = FEATURES["payback"].question


@FEATURES["payback"].on(PUNCHED)
def payback(fight, unit, attacker):
    if unit.active and attacker.active and fight.offer(unit, PAYBACK, f"Hit {attacker} back?"):
        punch(fight, unit, attacker)


def enlisted(entrant, hp, wounds, might, talents):
    return Unit(
        id=entrant.id, side=entrant.side, hp=max(hp - wounds, 1), max_hp=hp, might=might,
        features=[each.id for each in talents if each.id in FEATURES],
        grants=[grant for each in talents if each.id not in FEATURES for grant in grants(each, VOCABULARY)],
    )  # fmt: skip


class Rules(CombatRules):
    revision = 2
    characters, features = CHARACTERS, FEATURES
    state_type = BaseState[Unit, HouseRules]
    entrant_type = BaseEntrant[Character, Npc]
    start_type = BaseStartRequest[entrant_type, HouseRules, Pack]
    planners = (planner(Punch, plan_punch), planner(UseItem, lambda *args: uses.plan_use(*args, pay=list)))

    def from_character(self, fight, entrant, build):
        character = build.character
        return enlisted(
            entrant, Numbers(build).ledger["hp"], character.wounds, character.might, build.talents
        )

    def from_npc(self, fight, entrant, npc, table, findings):
        return enlisted(entrant, npc.hp, 0, npc.might, talents_of(npc.talents, table.content, findings))

    def hand_back(self, fight, unit, character):
        return character.model_copy(update={"wounds": unit.max_hp - unit.hp})

    def faults(self, unit):
        if unit.hp > unit.max_hp:
            yield "hp", "has more HP than its maximum"

    def damage(self, fight, unit, amount, cause):
        wound(fight, unit, cause.parts(amount), cause)

    def heal(self, fight, unit, amount, cause):
        amount = min(amount, unit.max_hp - unit.hp)
        unit.hp += amount
        fight.tell("heal", "{target} regains {amount}.", target=unit.id, amount=amount, **cause.facts())

    def initiative(self, fight):
        return sorted(fight.by_id, key=lambda id: -fight.dice.die(100))

    def candidates(self, fight, unit):
        yield from (Punch(actor=unit.id, target=other.id) for other in fight.hostiles(unit))
        yield from uses.candidates(fight, unit)

    def tactics(self, fight, unit, targets):
        return (Punch(actor=unit.id, target=other.id) for other in targets)


class Catalog(BaseCatalog):
    talents: list[BaseFeature]


def catalog() -> Catalog:
    return Catalog(rules_revision=Rules.revision, effect_tags={}, talents=list(TALENTS))


BO = {"name": "Bo", "might": 2, "talents": ["Heavy"]}
ROSTER = [{"id": "bo", "side": "a", "character": BO}, {"id": "rat", "side": "b", "npc": {"hp": 6}}]
SYSTEM = System(
    info=GameInfo(
        id="brawl", name="Brawl", authors="Rulewright", summary="Fists.", rules_revision=Rules.revision
    ),
    catalog=catalog,
    rulings=lambda: Rulings(rulings=[], house_rules=[]),
    check=check,
    check_odds=odds,
    combat=Rules(),
    examples=Examples(
        character=lambda: BO,
        check=lambda: {"character": BO},
        opening=lambda: {"combatants": ROSTER, "order": ["bo", "rat"]},
        attack={"type": "punch", "actor": "bo", "target": "rat"},
    ),
)
