"""The map, and fights without one."""

import random
from contextlib import suppress

import pytest

from rulewright.games.psychodriver.combat.ground.grid import Body, Map
from rulewright.refusal import Refusal
from tests.games.psychodriver.cast import Fight, npc
from tests.rules import pick, post


def reachable(fight, label="Run"):
    return {tuple(space) for offer in fight.offers() if offer["label"] == label for space in offer["spaces"]}


def test_grid():
    ground = {"width": 6, "height": 2, "walls": [[1, 1]], "difficult": [[2, 0], [2, 1]]}
    fight = Fight(npc("a", 0), npc("a2", 1), npc("b", [3, 1]), map=ground)
    assert reachable(fight) == {(0, 1), (2, 0), (2, 1), (3, 0)}
    for path, code in [
        ([[1, 0]], "blocked"),
        ([[1, 1]], "blocked"),
        ([[-1, 0]], "blocked"),
        ([[1, 0], [2, 0], [3, 1]], "blocked"),
        ([[2, 0]], "not_allowed"),
        ([[1, 0], [2, 0], [3, 0], [4, 0]], "out_of_range"),
    ]:
        assert fight.cannot("move", path=path) == code
    fight.gm("damage", "b", amount=30).do("a", "move", to=[4, 1], sprint=True)
    assert pick(fight["a"], "position", "movement", "action_points") == ([4, 1], 3, 1)


@pytest.mark.parametrize("segments", [[], [{"from": [1, 0], "to": [1, 1]}]])
def test_the_same_ground_in_another_request_is_not_worked_out_again(segments):
    ground = {"width": 6, "height": 2, "walls": [[1, 1]], "segments": segments}
    Map(**ground).layout  # noqa: B018 - It may find the cache full, and empty it.
    assert Map(**ground).layout is Map(**ground).layout
    assert Map(**ground).layout is not Map(**ground | {"segments": [{"from": [2, 0], "to": [2, 1]}]}).layout


def test_walls_that_meet_at_a_corner_stop_steps_and_shots():
    fight = Fight(npc("a", 0, "pistol"), npc("b", [2, 2]), map={"walls": [[1, 0], [0, 1]]})
    assert fight.cannot("move", path=[[1, 1]]) == "blocked"
    assert fight.cannot("attack", target="b") == "no_line_of_sight"
    assert fight.do(None, "set_terrain", spaces=[[0, 1]], terrain="open").attack("b", 8).hp("b") == 27


def test_sight_is_mutual():
    chooser = random.Random(1)
    spaces = [(x, y) for x in range(9) for y in range(9)]
    ground = Map(walls=chooser.sample(spaces, 14))
    free = [Body(*space) for space in spaces if space not in ground.walls]
    seen = {(a, b) for a in free for b in free if ground.sees(a, b)}
    assert seen == {(b, a) for a, b in seen}
    assert len(free) < len(seen) < len(free) ** 2


@pytest.mark.parametrize("seed", range(3))
def test_the_spaces_offered_are_those_that_repeated_relaxing_reaches(seed):
    chooser = random.Random(seed)
    spaces = [(x, y) for x in range(9) for y in range(9)]
    drawn = chooser.sample([space for space in spaces if space != (4, 4)], 45)
    walls, rough = drawn[:20], drawn[20:]
    costs = {(4, 4): 0}
    for _ in range(4):
        for (x, y), spent in list(costs.items()):
            for to in spaces:
                squeezed = (x, to[1]) in walls and (to[0], y) in walls
                if max(abs(to[0] - x), abs(to[1] - y)) == 1 and to not in walls and not squeezed:
                    costs[to] = min(costs.get(to, 99), spent + 1 + (to in rough))
    fight = Fight(npc("a", [4, 4]), map={"width": 9, "height": 9, "walls": walls, "difficult": rough})
    assert reachable(fight) == {space for space, cost in costs.items() if 0 < cost <= 4}


@pytest.mark.parametrize(
    ("space", "dice"), [([5, 0], -1), ([4, 0], -1), ([1, 0], 0), ([6, 0], 0), ([4, 1], 0)]
)
def test_cover(space, dice):
    fight = Fight(npc("a", 0, "pistol"), npc("b", 5), map={"cover": [space]})
    assert fight.attack("b", 10, *[1] * -dice).extra_dice().get("cover", 0) == dice
    assert fight.attack("b", 10, cover=False).extra_dice() == {}


def test_cover_does_not_stack_or_stop_a_blade():
    ground = {"cover": [[1, 0]], "smoke": [[1, 0]]}
    fight = Fight(npc("a", 0, "combat_blade"), npc("a2", 5, "pistol"), npc("b", 1), map=ground)
    assert fight.attack("b", 8).extra_dice() == {}
    assert fight.next_turn().attack("b", 8, 1).extra_dice() == {"cover": -1}


def test_retaliation():
    fight = Fight(npc("a", 1), npc("a2", [0, 1]), npc("b", 0, "combat_blade"))
    assert fight.do("a", "move", ask=True, path=[[1, 1]]).asked is None
    fight.do("a", "move", ask=True, path=[[1, 0], [2, 0]])
    assert (fight.asked, fight["a"]["position"]) == (("b", "retaliation"), [1, 0])
    assert pick(fight.answer("accept", [8])["a"], "hp", "position") == (24, [2, 0])
    assert fight.next_turn().do("a2", "move", ask=True, path=[[0, 2]]).asked is None
    assert fight.next_turn().do("b", "move", path=[[1, 0]]).attack("a", 8).hp("a") == 18


def test_fallback_holds_for_the_turn():
    fight = Fight(npc("a", 1), npc("b", 0, "mace"), npc("b2", [3, 1], "mace"))
    assert fight.move(2, fallback=True, ask=True).move(3, 4, 5, ask=True).asked is None
    assert fight["a"]["action_points"] == 1


def test_a_retaliation_that_drops_or_moves_the_runner_ends_the_move():
    fight = Fight(
        npc("a", 1), npc("a2", [0, 1], hp=1), npc("b", 0, "combat_shotgun"), npc("b2", [-1, 1], "mace")
    )
    fight.do("a", "move", ask=True, path=[[2, 1], [3, 1]]).answer("accept", [8])
    assert pick(fight["a"], "position", "movement") == ([2, 0], 4)
    fight.next_turn().do("a2", "move", ask=True, path=[[1, 2]]).answer("accept", [8])
    assert (fight["a2"]["position"], fight.state["turn"]) == ([0, 1], "b")


def test_big_units_fill_their_spaces():
    ground = {"width": 9, "height": 3, "walls": [[5, 1]]}
    fight = Fight(npc("a", 0, "combat_blade", size=2), npc("b", [2, 2]), map=ground)
    assert fight.attack("b", 8).hp("b") == 24
    assert reachable(fight) == {(1, 0), (2, 0), (3, 0), (0, 1), (3, 1)}
    assert fight.next_turn().cannot("move", path=[[1, 1]]) == "blocked"


def test_hidden():
    fight = Fight(npc("a", 0, "pistol", has=["frag_grenade"]), npc("b", 5, "pistol", conditions=["Hidden"]))
    assert fight.cannot("attack", target="b") == "not_allowed"
    assert not [label for label in fight.labels() if " b" in label]
    assert fight.use("frag_grenade", at=[5, 0]).hp("b") == 24
    assert fight.next_turn().attack("a", 1).effects("b") == {}


def test_blasts():
    cast = [npc("a2", 4), npc("b", 6, conditions=["prone"]), npc("b2", [5, 2])]
    fight = Fight(
        npc("a", 0, has=["shrapnel_grenades", "frag_grenade"]),
        *cast,
        map={"walls": [[5, 1]], "cover": [[6, 0]]},
    )
    assert fight.use("frag_grenade", at=[5, 0]).hp("a2", "b", "b2") == (24, 24, 30)
    assert fight.use("shrapnel_grenades", 8, 8, at=[5, 0]).hp("a2", "b") == (20, 20)
    assert fight.cannot("use", feature="frag_grenade", at=[5, 1]) == "blocked"
    assert fight.cannot("use", feature="frag_grenade", at=[9, 0]) == "out_of_range"


def test_with_no_grid_the_caller_measures():
    fight = Fight(npc("a", None, "pistol", "mace"), npc("b", None, "combat_blade"))
    assert fight.cannot("attack", target="b", distance=9) == "out_of_range"
    assert fight.cannot("attack", target="b", weapon="mace", adjacent=[]) == "out_of_range"
    assert fight.cannot("attack", target="b", in_sight=[]) == "no_line_of_sight"
    assert fight.cannot("attack", target="b", adjacent=["c"]) == "unknown_id"
    assert fight.cannot("move", path=[[1, 0]]) == "not_allowed"
    assert fight.cannot("move", distance=5) == "out_of_range"
    assert fight.attack("b", 10, 2, cover=True).attack("b", 8).hp("b") == 24
    fight.do("a", "move", ask=True, distance=3, leaves=["b"]).answer("accept", [8])
    assert pick(fight["a"], "hp", "movement") == (24, 1)
    assert fight.do("a", "move").cannot("move") == "already_used"


def test_a_feature_that_lacks_its_fact_is_skipped_aloud():
    def shot(*dice, **facts):
        shooter = npc("a", None, "assault_rifle", has=["firing_line", "sole_proprietor"])
        cast = [npc("a2", None), npc("b", None), npc("b2", None, has=["martyr_complex", "psycho_absolver"])]
        return Fight(shooter, *cast).attack("b", *dice, ask=True, **facts)

    assert shot(8).skipped() == ["firing_line", "martyr_complex", "psycho_absolver", "sole_proprietor"]
    alone = shot(7, 1, 2, adjacent={"a": ["a2"], "b": []}, in_sight={"b2": []})
    assert (alone.skipped(), alone.hp("b")) == ([], 22)
    assert shot(8, adjacent={"a": [], "b": ["b2"]}).asked == ("b2", "martyr_complex")


def test_areas_with_no_grid():
    gear = ["frag_grenade", "smoke_grenade", "expanding_barricade", "psycho_crusher"]
    fight = Fight(
        npc("a", None, "bazooka", "assault_rifle", has=gear), npc("b", None, "pistol"), npc("b2", None)
    )
    assert fight.use("frag_grenade", targets=["b"], fringe=["b2"]).hp("b", "b2") == (24, 27)
    assert fight.attack("b", 8, targets=["b2"]).hp("b", "b2") == (14, 17)
    fight.next_round().attack("b", 1, 1, 9, 1, weapon="assault_rifle", mode="full_auto", targets=["b2"])
    assert fight.next_round().use("psycho_crusher", 8, target="b", collides=True).hp("b", "b2") == (11, 11)
    fight.next_round().use("expanding_barricade", targets=["a"]).use("smoke_grenade", target="b")
    assert fight.skipped() == ["smoke_grenade"]
    assert fight.next_turn().attack("a", 1, 1, 1).extra_dice() == {"smoke_grenade": -1, "cover": -1}
    assert fight.do("b", "move").attack("a", 1, 1).extra_dice() == {"cover": -1}


def test_a_full_map_and_roster():
    walls = [[x, y] for x in range(3, 200, 4) for y in range(200) if y % 5]
    cast = [npc(f"{'ab'[n % 2]}{n}", [n % 10 * 2, n // 10], "battle_rifle", speed=14) for n in range(100)]
    fight = Fight(*cast, map={"width": 200, "height": 200, "walls": walls})
    assert "Attack b1 with the Battle Rifle, in a burst" in fight.labels()
    assert fight.attack("b1", 7).hp("b1") == 23


@pytest.mark.parametrize(
    ("label", "reach"),
    [
        ("Use Frag Grenade on a space", 8),
        ("Use Expanding Barricade on a space", 3),
        ("Use Architect on a space", 1),
        ("Attack an area with the Bazooka", 10),
    ],
)
def test_an_offer_aimed_at_a_space_lists_just_the_spaces_that_a_step_accepts(label, reach):
    ground = {"width": 13, "height": 4, "walls": [[2, 0], [2, 1], [1, 3]], "cover": [[0, 0]]}
    thrower = npc("a", [0, 1], "bazooka", has=["frag_grenade", "expanding_barricade", "architect"])
    fight = Fight(thrower, npc("b", [1, 2]), map=ground)
    (offer,) = [each for each in fight.offers() if each["label"] == label]
    accepted = []
    for at in ([x, y] for y in range(-1, 5) for x in range(-1, 14)):
        with suppress(Refusal):
            post("/psychodriver/combat/step", state=fight.state, action=offer["action"] | {"at": at})
            accepted.append(at)
    assert (offer["range"], offer["spaces"]) == (reach, accepted)
