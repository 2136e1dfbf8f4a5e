"""What a side is told of each feature, and what a player may state. `a` is the players' side."""

import json

import pytest

from rulewright.engine.access import Access, fields_with
from rulewright.engine.combat.actions import GmAction
from rulewright.games.psychodriver.combat.actions import model
from tests.games.psychodriver.cast import Fight, doll, npc
from tests.rules import post, refused

PATH = "/psychodriver/combat"
HIDDEN = {"conditions": ["hidden"]}


def step(fight, type, *dice, actor="a", player=None, reactions="decline", **action):
    body = {"state": fight.state, "action": {"type": type, "actor": actor, **action}, "dice": dice}
    fight.last = post(f"{PATH}/step", **body, player=player, reactions=reactions, views=True, seed=1)
    return fight.last


def view(fight, side="a"):
    return next(each for each in fight.last["views"] if each["side"] == side)


def lines(fight, side="a"):
    return [event["text"] for event in view(fight, side)["events"] if event["text"]]


def offers(fight):
    return post(f"{PATH}/actions", state=fight.state, player=["a"])["actions"]


def refusal(fight, type, **action):
    found = refused(
        f"{PATH}/step", state=fight.state, action={"type": type, "actor": "a", **action}, player=["a"]
    )
    return found.code, found.detail, found.particulars


def test_a_player_states_only_choices():
    kinds = [each for each in vars(model).values() if isinstance(each, type) and issubclass(each, model.Act)]
    assert not any(issubclass(each, GmAction) for each in kinds)
    assert {name for each in kinds for name in fields_with(each, Access.PUBLIC)} - {"type"} == {
        *("actor", "target", "weapon", "held", "feature", "door", "at", "to", "path", "trait", "text"),
        # The rules charge for each of these, or bound it.
        *("strain", "style", "copilot", "hands", "mode", "amount", "sprint", "fallback"),
    }


def test_a_player_picks_whom_psycho_punish_strikes_but_not_whom_a_grenade_catches():
    hurt = {"conditions": ["psychic_wound"]}
    fight = Fight(
        npc("a", None, has=["psycho_punish", "frag_grenade"]), npc("b", None, **hurt), npc("b2", None, **hurt)
    )
    assert {"b", "b2"} in [
        set(each["action"]["targets"] or ()) for each in offers(fight) if "Punish" in each["label"]
    ]
    assert refusal(fight, "use", feature="frag_grenade", targets=["b"])[0] == "gm_only"
    step(fight, "use", feature="Psycho-Punish", targets=["b2"], player=["a"])
    assert fight.hp("b", "b2") == (30, 28)


@pytest.mark.parametrize("player", [None, ["a"]])
def test_a_move_into_a_hidden_enemy_ends_where_there_is_room(player):
    fight = Fight(npc("a", 0), npc("a2", 2), npc("b", 3, **HIDDEN), npc("b2", 9))
    assert [3, 0] in next(each["spaces"] for each in offers(fight) if each["label"] == "Run")
    step(fight, "move", path=[[1, 0], [2, 0], [3, 0]], player=player)
    assert lines(fight) == ["a moves to [1, 0].", "a runs into something unseen, and stops."]
    assert (fight["a"]["position"], fight["a"]["movement"], list(fight.effects("b"))) == (
        [1, 0],
        3,
        ["hidden"],
    )


def test_a_hidden_enemy_who_lets_a_move_pass_leaves_no_trace_in_it():
    fights = [Fight(npc("a", 0), npc("b", at, "mace", **HIDDEN), npc("b2", 9)) for at in ([1, 1], [8, 8])]
    for fight in fights:
        step(fight, "move", path=[[1, 0], [2, 0], [3, 0]])
    assert view(fights[0]) == view(fights[1])
    fight = Fight(npc("a", 0), npc("b", [1, 1], "mace", answers={"retaliation": "accept"}, **HIDDEN))
    events = step(fight, "move", 1, path=[[1, 0], [2, 0], [3, 0]])["events"]
    assert [each["type"] for each in events] == ["move", "condition_cleared", "attack", "move"]


def test_all_seeing_tells_the_seers_side_and_nobody_else():
    seer = doll("a", 0, spec="branding_deal", acquired=["all_seeing"]) | {"revealed": True}
    fight = Fight(seer, npc("b", 3, psi_defense=77), npc("c", 5))
    answer = step(fight, "use", feature="all_seeing")
    assert "b has a PSI-Defense of 77." in lines(fight)
    assert "77" not in json.dumps([view(fight, "c"), [each["text"] for each in answer["events"]]])


def test_an_attacker_does_not_learn_which_feature_hindered_it():
    pleads = npc("b", 3, has=["just_a_little_guy"], answers={"just_a_little_guy": "accept"})
    guided = npc("b2", 5, has=["say_as_i_do"], answers={"say_as_i_do": "accept"})
    fight = Fight(npc("a", 0, "pistol"), pleads, guided)
    for feature in ("just_a_little_guy", "say_as_i_do"):
        assert feature in json.dumps(step(fight, "attack", target="b")["events"])
        assert feature not in json.dumps(view(fight))


def test_a_guess_at_a_stowed_weapon_tells_nothing():
    def guesses(*stowed):
        fight = Fight(npc("a", 0), npc("b", 1, "mace", *stowed), npc("b2", 9))
        found = [refusal(fight, "disarm", target="b", weapon=name) for name in ("pistol", "pistle")]
        fight.gm("damage", "b", amount=30)
        return fight, [*found, refusal(fight, "pick_up", target="b", weapon="pistol"), offers(fight)]

    fight, told = guesses("pistol")
    assert told == guesses()[1]
    assert "Pick up b's Mace" in [each["label"] for each in told[-1]]
    step(fight.gm("reveal", "b"), "pick_up", target="b", weapon="pistol", player=["a"])
    assert fight["a"]["held"] == ["pistol"]


def test_a_style_question_has_no_total_and_no_hidden_name():
    holder = npc("a", 0, style=1, offer_style=True)
    fight = Fight(doll("b", 3, "pistol"), holder, npc("b2", 4, **HIDDEN))
    step(fight, "attack", 17, actor="b", target="a", reactions="ask")
    assert view(fight)["pending"]["text"].startswith("b rolls a success against a.")
    fight = Fight(doll("b", 3, "pistol"), holder, npc("b2", 5, **HIDDEN))
    assert step(fight, "attack", 17, actor="b", target="b2", reactions="ask")["pending"] is None


def test_yesterdays_gaze_offers_an_enemys_actions_without_their_secrets():
    lurker = npc("b2", 4, hp=1, **HIDDEN) | {"name": "Lurker"}
    fight = Fight(npc("b", 3, has=["transfusion_pack"]), npc("a", 0, has=["yesterdays_gaze"]), lurker)
    fight.use("transfusion_pack", 1, target="b2", strain=True).move(2).next_turn()
    step(fight, "use", 20, feature="yesterdays_gaze", target="b", reactions="ask")
    labels = [each["label"] for each in view(fight)["pending"]["options"]]
    assert labels == ["Action 2: a move", "Action 1: a talent, power or item used"]
    answer = step(fight, "answer", choice="1")
    told = json.dumps([view(fight), [each["text"] for each in answer["events"]]])
    assert ("Lurker" in told, "Transfusion" in told, fight.hp("b2")) == (False, False, 1)


def test_what_a_hidden_enemy_does_to_the_map_is_told_with_no_actor():
    ground = {"segments": [{"from": [4, 0], "to": [4, 1], "id": "hatch", "door": "closed"}]}
    fight = Fight(npc("b", 4, has=["smoke_grenade"], **HIDDEN), npc("a", 0), map=ground)
    step(fight, "interact", actor="b", door="hatch")
    assert lines(fight) == ["Someone opens the door at [4, 0.5]."]
    step(fight, "use", actor="b", feature="smoke_grenade", at=[2, 0])
    assert [each.keys() for each in view(fight)["events"]] == [{"type", "text", "spaces", "condition"}]


def test_with_no_grid_no_fact_is_asked_for_about_a_hidden_enemy():
    has = ["pretty_massacre", "sole_proprietor"]
    fight = Fight(npc("a", None, "battle_axe", has=has), npc("b", None), npc("b2", None, **HIDDEN))
    step(fight, "attack", 15, target="b")
    assert fight.skipped() == []


def test_a_players_odds_leave_out_an_unknown_bystanders_reaction():
    def odds(**martyr):
        fight = Fight(npc("a", 0, "pistol"), npc("b", 4) | {"revealed": True}, npc("b2", 5, **martyr))
        body = {"state": fight.state, "action": {"type": "attack", "actor": "a", "target": "b"}}
        return post(f"{PATH}/odds", **body, player=["a"]), post(f"{PATH}/odds", **body)

    players, gms = odds(has=["martyr_complex"], answers={"martyr_complex": "accept"})
    assert (players, gms["damage"]["mean"]) == (odds()[1], 0)


def test_a_view_keeps_a_status_that_a_hidden_enemy_gave():
    fight = Fight(npc("b", 4), npc("a", 0), npc("b2", 9))
    fight["a"]["effects"] = [{"id": "suppressed", "until": "source_turn", "source": "b"}]
    seen = post(f"{PATH}/view", state=fight.gm("set_condition", "b", condition="hidden").state, side="a")
    assert [(each["id"], each["source"]) for each in seen["state"]["combatants"][0]["effects"]] == [
        ("suppressed", None)
    ]


def test_a_way_off_the_map_is_an_offer_of_its_own():
    fight = Fight(npc("a", 0, has=["call_of_the_void"]), npc("b", 4), map={"width": 6, "height": 6})
    moves = {each["label"]: each for each in offers(fight) if each["action"]["type"] == "move"}
    assert min(min(space) for space in moves["Sprint"]["spaces"]) == 0
    assert (moves["Run, off the map"]["action"]["to"], moves["Run, off the map"]["spaces"]) == ([-1, 0], None)


@pytest.mark.parametrize("choice", ["accept", "a2"])
def test_a_choice_is_listed_once_and_answers_to_both_its_names(choice):
    guard = npc("a", 0, has=["i_am_your_shield"])
    fight = Fight(guard, npc("a2", 1), npc("a3", 2), npc("b", 9), reactions="ask")
    assert [each["label"] for each in fight.last["pending"]["options"]] == ["a2", "a3", "Decline"]
    assert list(fight.answer(choice).effects("a2")) == ["warded"]


@pytest.mark.parametrize(("face", "words"), [(1, "for 1 melee attack."), (2, "for 2 melee attacks.")])
def test_one_of_a_thing_is_singular(face, words):
    fight = Fight(npc("a", 0, has=["combat_stim"]), npc("b", 9)).use("combat_stim", face)
    assert fight.events("condition_set")[0]["gm_text"].endswith(words)


def told(fight):
    """All that reaches side `a` and the table."""
    return view(fight), [each["text"] for each in fight.last["events"] if each["text"]]


def test_no_question_names_a_hidden_martyr():
    martyr = npc("lurker", 2, has=["martyr_complex"], answers={"martyr_complex": "accept"}, **HIDDEN)
    fight = Fight(npc("a", 0, "impact_lance"), npc("b", 1), martyr | {"side": "b"})
    step(fight, "attack", 15, target="b", reactions="ask")
    assert fight.last["pending"]["text"] == "Fire the tip into someone?"


def test_an_objective_does_not_point_to_a_hidden_enemy():
    hunter = npc("a", [5, 5], has=["not_for_honor"], objective={"target": "b2"})
    fight = Fight(hunter, npc("b", [5, 9]), npc("b2", [9, 5], **HIDDEN))
    step(fight, "move", path=[[6, 5]])
    assert lines(fight) == ["a moves to [6, 5]."]


LEECH = {"talents": [{"name": "Leech", "effects": [{"on": "hit", "heal": 1, "limit": "combat"}]}]}


@pytest.mark.parametrize(
    ("type", "action"),
    [
        ("attack", {"weapon": "bazooka", "at": [5, 0], "style": True}),
        ("attack", {"weapon": "bazooka", "target": "b"}),
        ("use", {"feature": "shrapnel_grenades", "at": [5, 0], "style": True}),
        ("use", {"feature": "frag_grenade", "at": [5, 0]}),
    ],
)
def test_an_area_tells_nothing_of_a_hidden_enemy_whom_it_hurts(type, action):
    has, is_aimed = ["shrapnel_grenades", "frag_grenade", "target_acquired", "leech"], "target" in action
    thrower = npc("a", 0, "bazooka", has=has, style=1, target="b2", custom=LEECH)
    commander, seen = npc("a2", [0, 2], has=["say_as_i_do"]), npc("b", [6, 0] if is_aimed else [0, 9])
    fights = [Fight(thrower, commander, seen, npc("b2", at, **HIDDEN)) for at in ([5, 0], [9, 9])]
    for fight in fights:
        fight["a"]["effects"] = [{"id": "ordered"}, {"id": "martyred"}]
        step(fight, type, 15, 1, reactions="decline" if is_aimed else "ask", **action)
    assert told(fights[0]) == told(fights[1])
    assert fights[0].hp("b2") < fights[1].hp("b2")


def test_a_style_question_does_not_depend_on_a_hidden_bystander():
    fight = Fight(npc("b", 0, "bazooka"), npc("a", 5, style=1, offer_style=True), npc("b2", 6, **HIDDEN))
    step(fight, "attack", 2, actor="b", target="a", reactions="ask")
    assert fight.last["pending"] is None


def test_a_side_is_told_the_source_of_its_own_dice_and_of_no_unknown_enemys():
    def sources(*enemies, **start):
        fight = Fight(npc("a", 0, "pistol"), *enemies, **start)
        step(fight, "attack", 15, 1, target="b")
        return [each["source"] for each in view(fight)["events"][0]["bonus_dice"]]

    smoker = npc("b2", [9, 9], has=["smoke_grenade"])
    assert sources(npc("b", 3), smoker, map={"smoke": [[0, 0]]}) == ["smoke_grenade"]
    weak = {"talents": [{"name": "Glass Jaw", "effects": [{"on": "defense", "bonus": -1}]}]}
    assert sources(npc("b", 3, has=["glass_jaw"], custom=weak)) == ["defence"]
    assert sources(npc("b", 3, has=["glass_jaw"], custom=weak) | {"revealed": True}) == ["glass_jaw"]
    commander = npc("b2", [9, 9], has=["say_as_i_do"], answers={"say_as_i_do": "accept"}, **HIDDEN)
    assert sources(npc("b", 3) | {"revealed": True}, commander | {"revealed": True}) == ["defence"]


def test_a_revealed_attackers_damage_does_not_name_its_hidden_helpers_talent():
    commander = npc("b2", [9, 9], has=["say_as_i_do"], answers={"say_as_i_do": "accept"}, **HIDDEN)
    fight = Fight(npc("b", 3, "pistol") | {"revealed": True}, npc("a", 0) | {"revealed": True}, commander)
    step(fight, "attack", 15, 4, actor="b", target="a")
    for side, source in (("a", "help"), ("b", "say_as_i_do")):
        damage = next(each for each in view(fight, side)["events"] if each["type"] == "damage")
        assert {"source": source, "amount": 4} in damage["parts"]


def test_a_revealed_enemys_standing_answers_do_not_name_a_hidden_one():
    guard = npc("b", 3, has=["i_am_your_shield"], answers={"i_am_your_shield": "B Lurker"})
    fight = Fight(npc("a", 0), guard | {"revealed": True}, npc("b_lurker", 4, **HIDDEN))
    assert "lurker" not in json.dumps(post(f"{PATH}/view", state=fight.state, side="a")).lower()


def test_yesterdays_gaze_knows_nothing_of_what_an_enemy_did_while_hidden():
    fight = Fight(npc("b", 3, "pistol", **HIDDEN), npc("a", 0, has=["yesterdays_gaze"]))
    found = Fight(npc("b", 3, **HIDDEN), npc("a", 0, has=["yesterdays_gaze"])).do("b", "interact")
    found.gm("clear_condition", "b", condition="hidden").next_turn()
    assert not [each for each in offers(found) if "Gaze" in each["label"]]
    assert fight.do("b", "interact").attack("a", 9).next_turn().hp("a") < 30
    step(fight, "use", 15, feature="yesterdays_gaze", target="b", reactions="ask")
    assert (fight.last["pending"], fight.hp("a")) == (None, 30)


def test_a_shove_into_a_hidden_enemy_is_asked_as_any_other_and_ends_prone():
    fight = Fight(npc("b", 0), npc("a", 1), npc("b2", 2, **HIDDEN))
    assert fight.do("b", "shove", [15], ask=True, target="a").choices() == ["pushed", "prone"]
    assert (fight.answer("pushed")["a"]["position"], list(fight.effects("a"))) == ([1, 0], ["prone"])


def test_a_wall_on_a_hidden_enemy_costs_the_action_and_is_not_built():
    fight = Fight(npc("a", 0), npc("b", [0, 9]), npc("b2", 1, **HIDDEN))
    asked = {"action": {"type": "interact", "actor": "a"}, "gm": {"at": [1, 0], "terrain": "wall"}}
    state = post(f"{PATH}/step", state=fight.state, player=["a"], **asked)["state"]
    assert (state["map"]["walls"], state["combatants"][0]["action_points"]) == ([], 2)


def test_a_players_odds_do_not_count_an_enemy_who_has_left_the_map():
    def odds(*more):
        shooter, mark = npc("a", [3, 2], "pistol", has=["sole_proprietor"]), npc("b", [0, 2])
        fight = Fight(shooter, mark | {"revealed": True}, *more, map={"width": 6, "height": 6})
        for each in more:
            fight[each["id"]]["position"] = [-1, 1]
        action = {"type": "attack", "actor": "a", "target": "b"}
        return post(f"{PATH}/odds", state=fight.state, action=action, player=["a"])

    assert odds(npc("b2", [0, 1], has=["call_of_the_void"])) == odds()
