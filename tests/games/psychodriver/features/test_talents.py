"""A short fight for each talent, under its id, and the combinations that players try."""

import pytest

from rulewright.dice.roller import Roller
from rulewright.engine.battle.battle import Battle
from tests.fights import RULES
from tests.games.psychodriver.cast import Fight, doll, npc
from tests.rules import pick


def test_dual_admission():
    minds = {
        "choices": ["load", "modability"],
        "copilot": {"choices": ["precision", "brawn"], "stats": {"precision": 3}},
    }
    fight = Fight(doll("a", 0, "pistol", spec="co_pilot", **minds), npc("b", 5))
    assert "Attack b with the Pistol, as the second mind" in fight.labels()
    assert fight.attack("b", 3, copilot=True).parts("attack") == {"d20": 3, "precision": 5}
    assert fight.cannot("interact", copilot=True) == "already_used"
    assert fight.attack("b", 3).hp("b") == 27


def test_an_npc_may_have_a_second_mind():
    twins = npc("a", 0, has=["dual_admission"], stats={"brawn": 1}, copilot={"brawn": 4})
    assert Fight(twins, npc("b", 1)).do("a", "shove", [4], target="b", copilot=True)["b"]["position"] == [
        2,
        0,
    ]


def test_hollow_eyes():
    fight = Fight(npc("a", 0, has=["hollow_eyes"]))
    assert fight.gm("set_condition", "a", 6, 3, condition="dazzled", resist=1).effects("a") == {}
    assert "dazzled" in fight.gm("set_condition", "a", 8, condition="dazzled", resist=1).effects("a")


def test_empty_mouth():
    fight = Fight(npc("a", 0, "mace"), npc("b", 1, has=["empty_mouth"]))
    assert (fight.attack("b", 8, ask=True).answer("accept").effects("b"), fight.hp("b")) == ({}, 26)
    assert "crushed" in fight.next_round().attack("b", 8, ask=True).effects("b")


def test_mind_warrior():
    fight = Fight(npc("a", 0, has=["mind_warrior", "psycho_blade"]), npc("b", 1)).use(
        "psycho_blade", 5, 1, target="b"
    )
    assert fight.parts("attack") == {"d20": 5, "psi_offense": 2, "mind_warrior": 1}


def massacre(*talents):
    brawler = npc("a", 0, "war_flail", has=["pretty_massacre", *talents])
    return Fight(brawler, npc("b", 1), npc("b2", -3), npc("b3", [0, 2]), npc("b4", 4), npc("a2", [1, 1]))


def test_pretty_massacre():
    assert massacre().attack("b", 7, ask=True).asked is None
    assert massacre().attack("b", 8, ask=True).answer("accept", [8, 8]).hp("b", "b2", "b3", "b4") == (
        26,
        26,
        26,
        30,
    )
    chosen = massacre().attack("b", 8, ask=True).answer("choose").answer("decline").answer("accept", [8])
    assert (chosen.hp("b2", "b3"), chosen.asked) == ((30, 26), None)


def test_pretty_massacre_with_unrelenting_force_and_combo():
    fight = massacre("unrelenting_force").attack("b", 20, 1, bonus=1, ask=True)
    script = [
        ("combo", "accept", [20, 1]),  # The second of the string.
        ("combo", "accept", [8, 1]),  # The third, which is doubled.
        ("pretty_massacre", "accept", [8, 1]),
        ("unrelenting_force", "accept", [8, 1, 1, 1]),  # b2 again, and then a miss on b3.
        ("unrelenting_force", "accept", [8, 1]),  # b again, only once for its three hits.
    ]
    for feature, choice, dice in script:
        assert fight.asked == ("a", feature)
        fight.answer(choice, dice)
    assert (fight.hp("b", "b2", "b3"), fight.asked) == ((30 - 4 - 4 - 8 - 4, 22, 30), None)


def test_firing_line():
    fight = Fight(npc("a", 0, "pistol", has=["firing_line"]), npc("a2", [0, 1]), npc("b", 5))
    assert fight.attack("b", 5, 3).move(1, 2).attack("b", 5).hp("b") == 27


@pytest.mark.parametrize(
    ("damage", "after"),
    [(5, (8, 0, "active")), (13, (0, 0, "dreaming")), (22, (0, 9, "dreaming")), (23, (0, 10, "dead"))],
)
def test_that_which_lived(damage, after):
    fight = Fight(doll("a", 0, history="discarded", hp=5), npc("b", 5)).gm("damage", "a", 1, 1, amount=damage)
    assert pick(fight["a"], "hp", "overkill", "status") == after


def test_that_which_lived_works_once_and_comes_before_the_switch():
    fight = Fight(npc("a", 0, has=["that_which_lived", "dead_dolls_switch"]), npc("b", 5))
    assert fight.gm("damage", "a", 6, 6, amount=30).effects("a") == {}
    assert list(fight.next_round().gm("damage", "a", 3, amount=18).effects("a")) == ["armed"]


def martyred():
    martyr = npc("b2", 6, "pistol", has=["martyr_complex"], armor=2)
    return Fight(npc("a", 0, "assault_rifle"), martyr, npc("b", 5)).attack("b", 10, ask=True).answer("accept")


def test_martyr_complex():
    assert martyred().hp("b", "b2") == (30, 30 - (6 + 1 - 2))
    assert martyred().next_turn().attack("a", 5, 3).attack("a", 5).hp("a") == 27


def test_martyrs_bonus():
    fight = martyred().next_turn().attack("a", ask=True).answer("keep", [8]).answer("accept", [5])
    assert fight.parts("damage") == {"base": 3, "martyr_complex": 5}
    assert martyred().next_round().effects("b2") == {}


def test_reaction_timing():
    martyr = npc("a2", -1, has=["martyr_complex"])
    fight = Fight(npc("a", 0, "mace"), martyr, npc("b", 1, "dagger")).attack("b", ask=True)
    assert (fight.asked, fight.last["dice"]) == (("b", "parry"), [])
    assert (fight.answer("accept", [8]).asked, fight.hp("a", "a2")) == (("a2", "martyr_complex"), (30, 30))
    assert (fight.answer("accept").hp("a", "a2", "b"), fight.events("attack")) == ((30, 27, 30), [])


def test_unrelenting_force():
    fight = Fight(npc("a", 0, "assault_rifle", has=["unrelenting_force"]), npc("b", 5))
    assert (fight.attack("b", 8, ask=True).answer("accept", [8]).hp("b"), fight.asked) == (18, None)
    assert fight.next_round().attack("b", 7, ask=True).asked is None


def test_call_of_the_void():
    walker = npc("a", 0, "pistol", has=["call_of_the_void"])
    fight = Fight(walker, npc("b", 4, "pistol", has=["frag_grenade"]), map={"width": 9, "height": 1})
    assert fight.move(-1, 0).cannot("move", path=[[-1, 0]]) == "blocked"
    assert fight.next_round().move(-1).cannot("attack", target="b") == "not_allowed"
    assert fight.next_turn().cannot("attack", target="a") == "not_allowed"
    assert fight.use("frag_grenade", at=[0, 0]).hp("a") == 30
    assert fight.next_turn().do("a", "move", path=[[0, 1], [1, 1], [2, 0]]).attack("b", 8).hp("b") == 27


def test_call_of_the_void_with_no_grid():
    fight = Fight(npc("a", None, has=["call_of_the_void"]), npc("b", None, "pistol")).use("call_of_the_void")
    assert fight.use("call_of_the_void").cannot("use", feature="call_of_the_void") == "already_used"
    assert (
        fight.next_round().use("call_of_the_void").next_turn().cannot("attack", target="a") == "not_allowed"
    )


def test_target_acquired():
    fight = Fight(npc("a", 0, "pistol", has=["target_acquired"], target="B"), npc("b", 5), npc("b2", 6))
    assert fight.attack("b2", 5).attack("b", 5, 3).next_round().attack("b", 5, 3).attack("b", 5).hp("b") == 24
    assert Fight(npc("a", 0, has=["target_acquired"])).skipped() == ["target_acquired"]


def test_sole_proprietor():
    fight = Fight(
        npc("a", 0, "mace", "pistol", has=["sole_proprietor"]), npc("b", 1), npc("b2", 5), npc("b3", 6)
    )
    assert fight.attack("b", 8, 2).attack("b2", 8, weapon="pistol").hp("b", "b2") == (24, 27)
    assert fight.gm("damage", "b3", amount=30).next_round().attack("b2", 8, 3).hp("b2") == 21


def test_architect():
    fight = Fight(npc("a", 0, has=["architect"]), npc("b", 5, "pistol")).use("architect", at=[1, 0])
    assert fight.state["map"]["cover"] == [[1, 0], [1, 1]]
    assert fight.cannot("use", feature="architect", at=[-1, 0]) == "already_used"
    assert fight.next_turn().attack("a", 8, 1).hp("a") == 30


def test_dragon_slayer():
    fight = Fight(npc("a", 0, "mace", has=["dragon_slayer"]), npc("b", 1, armor=3))
    assert fight.attack("b", 20).attack("b", 20, 1, bonus=1).hp("b") == 30 - 1 - 4


def test_all_seeing():
    fight = Fight(
        npc("a", 0, has=["all_seeing"]), npc("b", 5, psi_defense=13), npc("c", -5), map={"walls": [[-1, 0]]}
    )
    assert [pick(each, "target", "target_number") for each in fight.use("all_seeing").events("feature")] == [
        ("b", 13)
    ]


def test_dont_you_die_on_me():
    fight = Fight(npc("a", 0, has=["dont_you_die_on_me"], hp=20, armor=5), npc("a2", 1, hp=2), npc("b", 9))
    assert fight.cannot("use", feature="dont_you_die_on_me", target="a2", amount=21) == "not_allowed"
    assert fight.use("dont_you_die_on_me", target="a2", amount=7).hp("a", "a2") == (13, 9)
    assert fight.next_round().use("dont_you_die_on_me", target="a2").hp("a", "a2") == (1, 21)


def test_anything_for_love():
    fight = Fight(npc("a", 0, has=["anything_for_love"]), npc("b", 5), npc("c", 9)).next_turn()
    [out_of_turn] = [each for each in fight.offers() if each["action"]["actor"] != "b"]
    assert (out_of_turn["action"]["feature"], out_of_turn["label"][:3]) == ("anything_for_love", "a: ")
    fight.do("a", "use", feature="Anything For Love")
    turns = [pick(fight.next_turn().state, "round", "turn") for _ in range(4)]
    assert turns == [(1, "c"), (1, "a"), (2, "a"), (2, "b")]
    assert fight.refusal("a", "use", feature="anything_for_love") == "already_used"


def test_brain_crucible():
    fight = Fight(
        npc("a", 0, has=["brain_crucible", "psycho_blade", "psycho_crusher"]), npc("b", 1), npc("b2", 2)
    )
    assert fight.use("psycho_blade", 11, 1, target="b").parts("damage") == {
        "psycho_blade": 1,
        "brain_crucible": 2,
    }
    assert fight.use("psycho_crusher", 8, target="b").parts("damage") == {
        "psycho_crusher": 3,
        "brain_crucible": 1,
    }


def test_rumor_has_it():
    fight = Fight(doll("a", 0, personality={"cruelty": 3}), npc("b", 50))
    assert fight.use("rumor_has_it", 7, target="b").events("gm_decision")
    assert (
        not fight.next_round().use("rumor_has_it", 12, target="b", trait="Compassion").events("gm_decision")
    )
    assert fight.next_round().cannot("use", feature="rumor_has_it", target="b") == "already_used"


def test_gunslinger():
    fight = Fight(npc("a", 0, "pistol", "assault_rifle", has=["gunslinger"]), npc("b", 5))
    assert fight.attack("b", 4, 3).attack("b", 7).attack("b", 7, weapon="assault_rifle").hp("b") == 24


def test_not_for_honor():
    fight = Fight(npc("a", 0, "pistol", has=["not_for_honor"], objective={"at": [9, 9]}), npc("b", 5))
    assert fight.attack("b", 7).do("a", "move", path=[[1, 1]]).attack("b", 7).hp("b") == 27
    assert fight.next_round().move(0).attack("b", 7).attack("b", 7, serves_objective=True).hp("b") == 24
    hunter = Fight(npc("a", 0, "pistol", has=["not_for_honor"], objective={"target": "b"}), npc("b", 5))
    assert hunter.attack("b", 7).parts("attack") == {"d20": 7, "not_for_honor": 1}


def test_just_a_little_guy():
    fight = Fight(npc("a", 0, "pistol"), npc("a2", 9, "pistol"), npc("b", 5, has=["just_a_little_guy"]))
    assert fight.attack("b", ask=True).answer("accept").events("gm_decision")
    assert fight.next_turn().attack("b", 8, ask=True).hp("b") == 27
    assert fight.next_round().attack("b", 8, ask=True).hp("b") == 24
    assert fight.next_turn().attack("b", ask=True).asked == ("b", "just_a_little_guy")


def test_empty_mouth_ignores_a_plea():
    fight = Fight(npc("a", 0, "pistol", has=["empty_mouth"]), npc("b", 5, has=["just_a_little_guy"]))
    assert fight.attack("b", ask=True).answer("accept").answer("accept", [8]).hp("b") == 27


def test_do_as_i_say():
    fight = Fight(npc("a", 0, has=["do_as_i_say"]), npc("a2", 9, "pistol"), npc("b", 5))
    assert fight.cannot("use", feature="do_as_i_say", target="a") == "not_allowed"
    assert fight.use("do_as_i_say", target="a2").next_turn().attack("b", 5, 3).attack("b", 5).hp("b") == 27


def test_say_as_i_do():
    fight = Fight(npc("a2", 9, "pistol"), npc("b", 5, "pistol"), npc("a", 0, has=["say_as_i_do"]))
    assert fight.attack("b", 8, ask=True).answer("accept", [4]).hp("b") == 23
    assert fight.next_turn().attack("a2", 8, ask=True).hp("a2") == 27
    assert fight.next_round().next_turn().attack("a2", ask=True).answer("accept", [8, 1]).hp("a2") == 27


def test_a_commander_who_takes_anothers_place_in_a_live_battle_has_a_say():
    state = Fight(npc("a2", 9, "pistol", "smg"), npc("b", 5), npc("a", 0)).state
    battle, shot = Battle(RULES["psychodriver"], state), {"type": "attack", "actor": "a2", "target": "b"}
    fork = battle.fork(Roller("", supplied=[15, 15]))
    fork.act(shot | {"weapon": "pistol"})
    fork.act({"type": "remove_combatant", "target": "a"})
    fork.act({"type": "add_combatant", "combatant": npc("a3", 0, has=["say_as_i_do"])})
    fork.act(shot | {"weapon": "smg"})
    assert (fork.pending["actor"], fork.pending["feature"]) == ("a3", "say_as_i_do")
    battle = battle.fork(Roller("", supplied=[15]))
    battle.act(shot | {"weapon": "pistol"})
    assert battle.pending is None


def test_eyes_on_me():
    fight = Fight(npc("a", 0, "pistol", has=["eyes_on_me"]), npc("b", 5, "pistol"), npc("a2", 9, "pistol"))
    assert "adoring_fan" in fight.use("eyes_on_me").next_turn().attack("a", 1).effects("b")
    assert fight.next_round().attack("b", 5).effects("a") == {}
    assert fight.next_turn().next_turn().attack("b", 5, 3).attack("b", 5).hp("b") == 27


def test_expunged():
    spy = npc("a", 0, "pistol", has=["expunged"], conditions=["hidden"])
    fight = Fight(spy, npc("b", 5), npc("b2", [0, 5]), map={"cover": [[1, 0]], "walls": [[0, 2]]})
    assert "hidden" in fight.attack("b", 1).effects("a")
    assert "hidden" not in fight.move(1, 2).attack("b", 1).effects("a")


def guarded(weapon, at, **guard):
    cast = [
        npc("a", at, weapon),
        npc("b", 0, armor=1),
        npc("b2", -1, "phalanx_riot_shield", has=["i_am_your_shield"], **guard),
    ]
    return Fight(*cast, reactions="ask").answer("accept")


def test_i_am_your_shield():
    fight = guarded("battle_axe", 1).attack("b", 10, 2)
    assert (fight.extra_dice(), fight.hp("b", "b2")) == ({"i_am_your_shield": -1}, (27, 27))
    assert guarded("pistol", 5).gm("place", "b2", position=[-2, 0]).attack("b", 8).hp("b", "b2") == (28, 30)
    assert fight.next_turn().next_turn().next_turn(ask=True).asked == ("b2", "i_am_your_shield")
    assert fight.answer("decline").attack("b", 8).hp("b", "b2") == (21, 27)


def test_bulwark_under_i_am_your_shield():
    fight = guarded("great_hammer", 1).attack("b", 10, 2, ask=True)
    assert fight.asked == ("b2", "bulwark")
    assert (fight.answer("accept").hp("b", "b2"), fight["b2"]["integrity"]) == (
        (24, 29),
        {"phalanx_riot_shield": 18},
    )


def test_a_second_mind_makes_both_small_attacks_of_its_action():
    fight = Fight(npc("a", 0, "pistol", "smg", has=["dual_admission"], copilot={"precision": 4}), npc("b", 5))
    for _ in range(2):
        assert fight.attack("b", 4, copilot=True).parts("attack") == {"d20": 4, "precision": 4}
    assert fight.cannot("attack", target="b", weapon="smg", copilot=True) == "already_used"


def test_a_second_minds_mark_is_fired_with_its_stats():
    fight = Fight(npc("a", 0, "pistol", has=["dual_admission"], copilot={"precision": 4}), npc("b", 5))
    fight.do("a", "mark_target", target="b", copilot=True).next_turn().do("b", "interact", ask=True)
    assert fight.answer("accept", [4]).parts("attack") == {"d20": 4, "precision": 4}


def test_with_no_grid_in_range_serves_a_weapon_of_any_reach():
    fight = Fight(npc("a", None, "combat_blade", has=["pretty_massacre"]), npc("b", None), npc("b2", None))
    assert fight.attack("b", 8, in_range=["b2"], ask=True).answer("accept", [8]).hp("b", "b2") == (24, 24)


def test_suppressing_an_idol_is_an_attack_that_makes_a_fan():
    fight = Fight(npc("a", 0, has=["eyes_on_me"]), npc("b", 5, "autocannon")).use("eyes_on_me").next_turn()
    assert list(fight.attack("a", mode="suppressive_fire").effects("b")) == ["adoring_fan"]
