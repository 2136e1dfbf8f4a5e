"""Weapon traits that reach more than one target, and grenades."""

from rulewright.games.psychodriver.combat import statuses
from rulewright.games.psychodriver.combat.actions.uses import AREA, Using, caught_by, usable
from rulewright.games.psychodriver.combat.attack.fire import launch, weapon_of
from rulewright.games.psychodriver.combat.attack.model import LiveStrike, Mode, Strike
from rulewright.games.psychodriver.combat.attack.to_hit import in_smoke
from rulewright.games.psychodriver.combat.events import given
from rulewright.games.psychodriver.combat.ground import grid, targeting
from rulewright.games.psychodriver.combat.ground.terrain import set_terrain
from rulewright.games.psychodriver.combat.scene import Scene
from rulewright.games.psychodriver.combat.state import Unit
from rulewright.games.psychodriver.content.catalog import FEATURES
from rulewright.games.psychodriver.features import hooks

CYCLONE_CLEAVE = FEATURES["cyclone_cleave"].question
WIDE_ARC = FEATURES["wide_arc"].question
FULL_AUTO_COST = 2
FRAG_DAMAGE, FRAG_FRINGE_DAMAGE = 6, 3
SHRAPNEL_DAMAGE, SHRAPNEL_MISS_DAMAGE = 4, 2


def _harms(scene: Scene) -> bool:
    return scene.state.house_rules.suppressive_fire_damage


@FEATURES["full_auto"].on(hooks.MODES)
def on_full_auto() -> dict[str, Mode]:
    return {
        "full_auto": Mode(
            "full_auto", "on Full Auto", lambda scene, usual: FULL_AUTO_COST, catches_others=True
        )
    }


@FEATURES["suppressive_fire"].on(hooks.MODES)
def to_suppress() -> dict[str, Mode]:
    def cost(scene: Scene, usual: int) -> int:
        return usual if _harms(scene) else 1

    return {"suppressive_fire": Mode("suppressive_fire", "to suppress", cost, _harms, catches_others=True)}


def _sprayed(scene: Scene, strike: Strike, feature: str) -> list[Unit]:
    """The target, and all who are next to it, on any side."""
    unit, target = scene.unit(strike.attacker), scene.unit(strike.target)
    beside = scene.around(target, (each for each in scene.present() if each is not unit))
    if beside is None or (unit is scene.actor and scene.said.get("targets") is not None):
        return [each for each in targeting.stated_area(scene, unit, feature, target) if each is not unit]
    return [target, *(each for each in beside if scene.sees(unit, each) is not False)]


@FEATURES["full_auto"].on(hooks.SPREAD)
def full_auto(scene: Scene, strike: Strike) -> list[Strike] | None:
    if strike.mode != "full_auto" or strike.follows:
        return None
    return [
        strike.but(target=each.id, dice=(("full_auto", -1),)) for each in _sprayed(scene, strike, "full_auto")
    ]


@FEATURES["suppressive_fire"].on(hooks.SPREAD)
def suppressive_fire(scene: Scene, strike: Strike) -> list[Strike] | None:
    if strike.mode != "suppressive_fire" or strike.follows:
        return None
    unit, pinned = scene.unit(strike.attacker), _sprayed(scene, strike, "suppressive_fire")
    line, words = "{actor} lays down Suppressive Fire on {other}.", {"other": scene.unit(strike.target)}
    scene.announce(unit, line, words, feature="suppressive_fire", weapon=strike.source)
    for each in pinned:
        statuses.give(scene, each, "suppressed", unit)
    # With no roll and no damage, it is still an attack on each of them.
    shot = strike if _harms(scene) else Strike(unit.id, strike.target, strike.source)
    return [shot.but(target=each.id) for each in pinned]


@FEATURES["blast_radius"].on(hooks.SPREAD)
def blast_radius(scene: Scene, strike: Strike) -> list[Strike]:
    unit, target = scene.unit(strike.attacker), None if strike.area else scene.unit(strike.target)
    centre = (target.body.nearest(unit.body) if target else scene.said["at"]) if scene.on_grid else None
    scene.announce(
        unit, "{actor} fires a blast.", **given(feature="blast_radius", weapon=strike.source, position=centre)
    )
    if centre:
        caught = sorted(
            scene.caught(centre, weapon_of(strike).blast_radius or 0),
            key=lambda each: (each is not target, each.hidden, each.hidden_from(unit)),
        )
    else:
        caught = targeting.stated_area(scene, unit, "blast_radius", target)
    return [
        strike.but(target=each.id, shared_with=tuple(other.id for other in caught[1:])) for each in caught[:1]
    ]


def _also_adjacent(scene: Scene, strike: Strike, feature: str) -> list[Unit]:
    """The other enemies next to the attacker, for any attack but a follow-up."""
    if strike.follows or strike.kind != "melee":
        return []
    unit = scene.unit(strike.attacker)
    beside = scene.around(unit, (each for each in scene.hostiles(unit) if each.id != strike.target))
    if beside is None:
        scene.skip(unit, feature, "who is `adjacent`")
    return [each for each in beside or () if not targeting.objection(scene, unit, each, 1)]


@FEATURES["cyclone_cleave"].on(hooks.SPREAD)
def cyclone_cleave(scene: Scene, strike: Strike) -> list[Strike] | None:
    others = _also_adjacent(scene, strike, "cyclone_cleave")
    text = f"Also attack {', '.join(map(str, others))}?"
    if not (others and scene.presume(scene.unit(strike.attacker), CYCLONE_CLEAVE, text)):
        return None
    return [strike, *(strike.but(target=each.id, granted_by="cyclone_cleave") for each in others)]


@FEATURES["wide_arc"].on(hooks.SPREAD)
def wide_arc(scene: Scene, strike: Strike) -> list[Strike] | None:
    others = _also_adjacent(scene, strike, "wide_arc")
    other = scene.choose(scene.unit(strike.attacker), WIDE_ARC, "Take in one more?", others, presumed=True)
    return [strike, strike.but(target=other.id, granted_by="wide_arc")] if other else None


@usable(FEATURES["shrapnel_grenades"], AREA, listed=1, rolls=True, attacks=True, loud=True)
def shrapnel_grenades(using: Using) -> None:
    precision = using.scene.mind(using.user).stats.get("precision")
    fields = {
        "to_hit": (("precision", precision),) if precision else (),
        "damage": ((using.entry.id, SHRAPNEL_DAMAGE),),
        "miss_damage": SHRAPNEL_MISS_DAMAGE,
    }
    launch(
        using.scene,
        *(using.strike(each, kind="ranged", area=True, pierces=True, **fields) for each in caught_by(using)),
    )


def _check_fringe(using: Using) -> None:
    using.scene.named("fringe")


@usable(
    FEATURES["frag_grenade"], AREA, listed=2, check=_check_fringe, fields=("fringe",), attacks=True, loud=True
)
def frag_grenade(using: Using) -> None:
    scene, caught = using.scene, caught_by(using)
    if using.spaces:
        fringe = [each for each in caught if grid.distance(each.body, grid.Body(*using.spaces[0])) > 1]
    else:
        fringe = [each for each in scene.named("fringe") or () if not scene.outside(each)]
    damage = {each.id: FRAG_DAMAGE for each in caught} | {each.id: FRAG_FRINGE_DAMAGE for each in fringe}
    hit = [(scene.unit(id), ((using.entry.id, amount),)) for id, amount in damage.items()]
    launch(scene, *(using.strike(each, area=True, damage=amount) for each, amount in hit))


@usable(FEATURES["dazzle_grenades"], AREA, listed=3, loud=True)
def dazzle_grenades(using: Using) -> None:
    for each in caught_by(using):
        if each.side != using.user.side and each.active:
            statuses.give(using.scene, each, "dazzled", using.user)


@usable(FEATURES["smoke_grenade"], AREA, listed=4)
def smoke_grenade(using: Using) -> None:
    scene = using.scene
    if using.spaces:
        cloud = scene.state.map.in_view(grid.Body(*using.spaces[0]), using.entry.radius or 0)
        set_terrain(scene, cloud, "smoke", using.entry.id)
    else:
        for each in caught_by(using):
            statuses.give(scene, each, "in_smoke", using.user)


def _smoke_hinders(live: LiveStrike) -> bool:
    return live.shot and not live.lifts("smoke")


@FEATURES["in_smoke"].on(hooks.COVER)
def smoke_covers(live: LiveStrike) -> bool:
    return _smoke_hinders(live)


@FEATURES["in_smoke"].on(hooks.ATTACK_DICE)
def shooting_out_of_smoke(live: LiveStrike) -> int:
    return -1 if _smoke_hinders(live) and not in_smoke(live.scene, live.target) else 0
