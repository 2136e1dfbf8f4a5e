"""Remembered combatants and packs give what a first reading does."""

import gc
import json

import pytest

from rulewright.api.work.perform import perform
from rulewright.engine.known_items import MOST_BYTES_KEPT
from rulewright.games import GAMES
from rulewright.games.d00lite.combat.state import Unit
from rulewright.operations import BY_PATH
from tests.rules import post

GAME_IDS = [game.info.id for game in GAMES]


def answer(path, separators=None, **body):
    outcome = perform("/v1" + path, json.dumps(body, ensure_ascii=False, separators=separators).encode())
    return outcome.status, json.loads(outcome.body)


def example(path):
    return BY_PATH["/v1" + path].handler.example()


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("separators", [None, (",", ":")], ids=["spaced", "as written"])
def test_no_step_changes_what_is_remembered(game, seed, separators):
    party = [post(f"/{game}/characters/generate", seed=f"{seed} {n}")["character"] for n in range(4)]
    roster = [{"id": f"ü{n}", "side": "ab"[n % 2], "character": each} for n, each in enumerate(party)]
    for n, each in enumerate(roster if game == "psychodriver" else ()):
        each["position"] = [n, n]
    state = post(f"/{game}/combat/start", combatants=roster, seed=seed, reactions="decline")["state"]
    actions = post(f"/{game}/combat/play", state=state, auto=["a", "b"], seed=seed, max_rounds=3)["actions"]
    assert actions
    for action in actions:
        step = {"state": state, "action": action, "seed": seed, "views": True}
        expected = post(f"/{game}/combat/step", **step)
        assert [answer(f"/{game}/combat/step", separators, **step) for _ in range(3)] == [(200, expected)] * 3
        for job, more in (("actions", {"odds": True}), ("view", {"side": "a"}), ("end", {})):
            if not (job == "end" and state["paused"]):
                path = f"/{game}/combat/{job}"
                assert answer(path, separators, state=state, **more) == (200, post(path, state=state, **more))
        state = expected["state"]


def test_a_remembered_combatant_is_still_checked_against_the_rest():
    request = example("/psychodriver/combat/step")
    assert [answer("/psychodriver/combat/step", **request)[0] for _ in range(3)] == [200] * 3
    request["state"]["map"]["walls"] = [request["state"]["combatants"][1]["position"]]
    _, problem = answer("/psychodriver/combat/step", **request)
    assert problem["errors"][0]["pointer"] == "/state/combatants/1/position"


def test_a_list_that_only_looks_like_one_comes_back_as_it_was():
    meta = {"packs": [{"id": "a"}], "combatants": [{"id": "b"}]}
    request = example("/d00lite/characters/apply")
    request["character"] = {**request["character"], "meta": meta}
    for _ in range(2):
        assert answer("/d00lite/characters/apply", **request)[1]["character"]["meta"] == meta


@pytest.mark.parametrize("job", ["step", "odds"])
@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"body_points": -1}, "invalid_state"),
        ({"body_points": 1_000}, "invalid_state"),
        ({"character": {"a": float("nan")}}, "bad_json"),
        ({"character": {"a": json.loads("[" * 197 + "]" * 197)}}, "bad_json"),
    ],
)
def test_a_faulty_combatant_is_refused_each_time(job, change, code):
    request = example(f"/d00lite/combat/{job}")
    request["state"]["combatants"][1] |= change
    assert [answer(f"/d00lite/combat/{job}", **request)[1]["code"] for _ in range(3)] == [code] * 3


@pytest.mark.parametrize("name", ["}", "{", '},{"id":"x"}', "}]"])
def test_braces_in_a_name_are_only_text(name):
    request = example("/d00lite/combat/step") | {"seed": 1}
    request["state"]["combatants"][0]["name"] = name
    expected = 200, post("/d00lite/combat/step", **request)
    assert [answer("/d00lite/combat/step", **request) for _ in range(3)] == [expected] * 3


def test_a_pack_that_differs_late_in_its_text_is_another_pack():
    def strength(bonus):
        race = {"name": "Ox", "modifiers": {"str": bonus}}
        pack = {"id": "ours", "summary": "x" * 400, "races": [race]}
        character = {"race": "ox", "abilities": {"str": 50}}
        sheet = answer("/d00lite/characters/derive", character=character, packs=[pack])[1]["sheet"]
        return sheet["abilities"]["str"]["score"]

    assert [strength(each) for each in (5, 7) * 3] == [55, 57] * 3


def test_one_piece_of_homebrew_works_in_each_game_that_it_is_sent_to():
    grant = {"id": "spite", "name": "Spite", "effects": [{"on": "to_hit", "add": 3}]}
    for game in GAME_IDS * 2:
        request = example(f"/{game}/combat/step") | {"seed": 1, "reactions": "decline"}
        for unit in request["state"]["combatants"]:
            unit["grants"] = [grant]
        events = answer(f"/{game}/combat/step", **request)[1]["events"]
        assert json.dumps({"source": "spite", "amount": 3}) in json.dumps(events)


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("job", ["characters/derive", "combat/step", "combat/actions"])
def test_the_commonest_requests_leave_nothing_for_the_collector(game, job):
    path = f"/{game}/{job}"
    request = example(path) | ({"reactions": "decline"} if job == "combat/step" else {})
    for _ in range(3):
        gc.collect()
        assert answer(path, **request)[0] == 200
    assert gc.collect() == 0


def test_a_combatant_too_large_to_remember_is_not_held():
    def held():
        return sum(type(each) is Unit for each in gc.get_objects())

    request = example("/d00lite/combat/step") | {"reactions": "decline"}
    request["state"]["combatants"][0]["meta"] = {"portrait": "x" * MOST_BYTES_KEPT}
    request["state"]["combatants"][1:] = [
        request["state"]["combatants"][0] | {"id": "sentry", "side": "them", "meta": None}
    ]
    request["state"]["order"] = [each["id"] for each in request["state"]["combatants"]]
    request["action"] = {"type": "damage", "target": request["state"]["order"][0], "amount": 1}
    before = held()
    for _ in range(12):
        assert answer("/d00lite/combat/step", (",", ":"), **request)[0] == 200
    gc.collect()
    assert held() - before < 6
