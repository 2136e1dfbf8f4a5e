"""What a side is told and offered, when an enemy has a secret that bears on the roll."""

import json

import pytest

from tests.games.cadaver.cast import GRENADE, Brawl, hero, skill, thug
from tests.rules import post, refused

GUNNER = hero("a", skills=[skill("guns:handgun", 2)], gear=["pistol_9mm"])
SHOOT = {"type": "attack", "actor": "a", "weapon": "pistol_9mm", "target": "b"}


def step(state, action, dice=(), **more):
    return post("/cadaver/combat/step", state=state, action=action, dice=dice, views=True, **more)


def told(answer, side):
    view = next(each for each in answer["views"] if each["side"] == side)
    return view["events"], view["pending"]


def near_miss(**npc):
    """A 2, and 5 for skill and Dexterity, against one who dodges. It can buy 5 boosts, the cap."""
    return step(Brawl(GUNNER, thug("b", answers={"dodge": "accept"}, **npc)).state, SHOOT, [2])


def test_a_boosts_offer_and_the_roll_tell_nothing_of_the_targets_defense():
    answers = [near_miss(), near_miss(skills=[skill("dodge", 9)]), near_miss(traits=["small_frame"])]
    assert told(answers[0], "a") == told(answers[1], "a") == told(answers[2], "a")
    events, question = told(answers[2], "a")
    assert (events[-1]["total"], question["text"]) == (7, "a has 7 against b's defense. Boost it?")
    assert [(each["total"], each["text"]) for each in answers[2]["events"][-1:]] == [(5, "a rolls 7.")]


@pytest.mark.parametrize("face", [2, 3, 4, 5])
def test_no_boost_is_offered_for_the_sake_of_a_secret_that_eased_the_hit(face):
    """At -8 it takes 12 - face boosts, and the cap is 5. Only the secret would bring a hit in reach."""
    clumsy = thug("b", answers={"dodge": "decline"}, effects=[{"on": "defense", "add": -5}])
    plain, eased = (
        step(Brawl(GUNNER, each).state, SHOOT | {"modifier": -8}, [face])
        for each in (thug("b", answers={"dodge": "decline"}), clumsy)
    )
    assert told(eased, "a") == told(plain, "a")
    assert eased["pending"] is None


@pytest.mark.parametrize(("dodge", "essence", "hit"), [(0, 18 - 4 * 3, True), (9, 18, False)])
def test_a_blind_boost_buys_just_enough_or_nothing(dodge, essence, hit):
    state = near_miss(skills=[skill("dodge", dodge)] if dodge else [])["state"]
    after = step(state, {"type": "answer", "actor": "a", "choice": "accept"}, seed=1)
    [attack] = [each for each in after["events"] if each["type"] == "attack"]
    assert (after["state"]["combatants"][0]["essence"], attack["success"]) == (essence, hit)


def test_against_a_revealed_target_a_boost_has_its_price():
    state = Brawl(GUNNER, {**thug("b", answers={"dodge": "accept"}), "revealed": True}).state
    assert step(state, SHOOT, [2])["pending"]["options"][0] == {"id": "accept", "label": "+4 for 12 Essence"}


def test_nobody_learns_that_a_hidden_enemy_aims_at_them_or_reloads_beside_them():
    lurker = {**hero("lurker", "foes", gear=["pistol_9mm"], condition={"ammo": {"pistol_9mm": 1}})}
    mule = thug("mule", side="foes", perks=["pack_mule"])
    state = Brawl({**lurker, "conditions": ["hidden"]}, thug("b"), mule).state
    for action in ({"type": "aim", "target": "b"}, {"type": "reload", "supplier": "mule"}):
        answer = step(state, {"actor": "lurker", "weapon": "pistol_9mm", **action}, [9][: "target" in action])
        assert told(answer, "b") == ([], None)
        assert told(answer, "foes")[0]
        assert {each["text"] for each in answer["events"]} == {""}


def test_a_players_odds_leave_out_what_an_unknown_bystander_would_do():
    thorns = [{"on": "is_hit", "harm": 50, "to": "other"}]
    action = {"type": "attack", "actor": "a", "weapon": "grenade", "target": "b"}
    asked = {"action": action, "player": ["a"], "gm": {"caught": ["c"]}, "target": "a"}
    odds = [
        post(
            "/cadaver/combat/odds",
            state=Brawl(
                thug("a", GRENADE), {**thug("b"), "revealed": True}, thug("c", effects=effects)
            ).state,
            **asked,
        )
        for effects in ([], thorns)
    ]
    assert odds[0] == odds[1]


@pytest.mark.parametrize(
    "field", [{"modifier": 1}, {"tags": ["danger"]}, {"specialty": "rifle"}, {"caught": ["b"]}]
)
def test_a_player_may_not_state_what_betters_a_roll_for_free(field):
    asked = {"state": Brawl(GUNNER).state, "player": ["a"], "reactions": "decline"}
    assert refused("/cadaver/combat/step", action=SHOOT | field, **asked).code == "gm_only"
    chosen = SHOOT | {"location": "head", "boost_before": 1, "attribute": "perception", "hand": "off"}
    assert post("/cadaver/combat/step", action=chosen, **asked)["events"]


def test_offers_are_in_a_players_words_and_each_comes_once():
    fight = Brawl(
        hero("a", gear=["smg_9mm", "sword", "sword", "grenade", "grenade"], custom={"weapons": [GRENADE]})
    )
    labels = [each["label"] for each in fight.offers()]
    assert len(set(labels)) == len(labels)
    assert "_" not in json.dumps(labels)
    assert {"Attack b (9mm SMG, rock 'n' roll)", "Attack b (Sword 2)", "Declare 2 bursts (at -3)"} < set(
        labels
    )


def test_an_attacks_offer_lists_the_shots_that_may_be_called():
    def called(fight):
        return next(each for each in fight.offers() if each["label"] == "Attack b (9mm Pistol)")["locations"]

    assert len(called(Brawl(GUNNER))) == 10
    fight = Brawl(GUNNER, house_rules={"called_shots_need_aim": True})
    assert called(fight) is None
    assert "head" in called(fight.do("a", "aim", [9], weapon="pistol_9mm", target="b").next_round())


def test_only_the_gm_pairs_a_skill_with_an_attribute_that_it_does_not_list():
    asked = {"state": Brawl(GUNNER).state, "player": ["a"], "reactions": "decline"}
    check, strength = {"type": "check", "actor": "a", "skill": "guns"}, {"attribute": "strength"}
    assert refused("/cadaver/combat/step", action=check | strength, **asked).code == "gm_only"
    for more in ({"action": check, "gm": strength}, {"action": check | {"attribute": "perception"}}):
        assert post("/cadaver/combat/step", **more, **asked)["events"]
