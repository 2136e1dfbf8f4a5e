"""Over random play, a side is told the same whatever it does not know."""

import json
import random

import pytest

from rulewright.engine.access import Access, fields_with
from rulewright.engine.battle.battle import Battle
from rulewright.refusal import Refusal
from tests.fights import RULES, check_events
from tests.games.parties import GAME_IDS, encounter
from tests.rules import post

STEPS = 40


def outcome(path, **body):
    try:
        return post(path, **body)
    except Refusal as refusal:
        return refusal.code, refusal.detail, refusal.particulars


def looks(game, state):
    """What anyone can see of each combatant; None if the state is unsound."""
    try:
        units = Battle(RULES[game], state).fight.units
    except Refusal:
        return None
    return [(each.health_word, each.in_hand(), each.shown_conditions(), each.hidden) for each in units]


def with_other_secrets(game, state, side, donors, chooser):
    """A fight that differs from this one in as much as it can of what the side does not know."""
    twin, seen = json.loads(json.dumps(state)), looks(game, state)
    live = Battle(RULES[game], state).fight.units
    for unit, original in zip(twin["combatants"], live, strict=True):
        if unit["side"] == side or (unit["revealed"] and not original.hidden):
            continue
        donor, secret = chooser.choice(donors), sorted(fields_with(type(original), Access.SECRET))
        changes = [{name: donor[name] for name in secret}]
        changes += [{name: donor[name]} for name in secret if donor[name] != unit[name]]
        if original.hidden and unit.get("position"):
            changes.append({"position": [chooser.randrange(20), chooser.randrange(12)]})
        for change in changes:
            kept = dict(unit)
            unit.update(change)
            if looks(game, twin) != seen:
                unit.update(kept)
    return twin


def told(game, state, side, tried):
    """All that the side can learn without acting."""
    path, player = f"/{game}/combat", [each["id"] for each in state["combatants"] if each["side"] == side]
    steps = [outcome(f"{path}/step", state=state, action=each, player=player, seed=1) for each in tried]
    return {
        "view": post(f"{path}/view", state=state, side=side),
        "actions": post(f"{path}/actions", state=state, player=player),
        "refusals": [each if isinstance(each, tuple) else None for each in steps],
    }


def view_of(answer, side):
    return next(each for each in answer["views"] if each["side"] == side)


def check_texts(answer, twin_answer, side):
    """Where the rolls turn out alike, so do the words, and what the side is asked."""
    our, their = view_of(answer, side), view_of(twin_answer, side)
    for ours, theirs in zip(our["events"], their["events"], strict=False):
        if {**ours, "text": ""} != {**theirs, "text": ""}:
            return
        assert ours["text"] == theirs["text"]
    if (answer["pending"], twin_answer["pending"]) == (our["pending"], their["pending"]):
        assert our["pending"] == their["pending"]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAME_IDS)
def test_fights_that_differ_only_in_secrets_tell_a_side_the_same(game, seed):
    chooser, path, start = random.Random(seed), f"/{game}/combat", encounter(game, seed)
    side = "ab"[seed % 3 == 2]
    lurker = next(each for each in start["combatants"] if each["side"] != side)
    lurker |= {"id": "lurker", "name": "Lurker", "conditions": ["hidden"]}
    last = post(f"{path}/start", **start, seed=seed, reactions="decline")
    donors = post(f"{path}/start", **encounter(game, seed + 50), seed=seed, reactions="decline")["state"][
        "combatants"
    ]
    for _ in range(STEPS):
        if last["over"]:
            break
        state = last["state"]
        offers = [each["action"] for each in post(f"{path}/actions", state=state)["actions"]]
        kind = chooser.choice(sorted({each["type"] for each in offers}))
        action = chooser.choice([each for each in offers if each["type"] == kind])
        if chooser.random() < 0.1 and not last["pending"]:
            action = {"type": "set_condition", "target": "lurker", "condition": "hidden"}
        answer = outcome(f"{path}/step", state=state, action=action, seed=seed, views=True)
        if isinstance(answer, tuple):
            assert action["type"] == "set_condition", answer
            continue
        check_events(game, answer["events"])
        if all(Battle(RULES[game], each).fight.unit("lurker").hidden for each in (state, answer["state"])):
            shared = (
                [each["text"] for each in answer["events"]],
                [each for each in answer["views"] if each["side"] == side],
            )
            assert "lurker" not in json.dumps(shared).lower()
        if not last["pending"]:
            twin = with_other_secrets(game, state, side, donors, chooser)
            tried = chooser.sample(offers, min(4, len(offers)))
            tried += [
                {**each, "target": target}
                for each in tried[:2]
                if each.get("target")
                for target in ("lurker", "lurke")
            ]
            assert told(game, twin, side, tried) == told(game, state, side, tried)
            if isinstance(
                other := outcome(f"{path}/step", state=twin, action=action, seed=seed, views=True), dict
            ):
                check_texts(answer, other, side)
        last = answer


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAME_IDS)
def test_tactics_know_no_secret(game, seed):
    """They may weigh their own attacks by the dice odds, so only what the hidden do and hold is varied."""
    chooser, path, start = random.Random(seed), f"/{game}/combat", encounter(game, seed)
    start["combatants"][-1]["conditions"] = ["hidden"]
    hidden = start["combatants"][-1]["id"]
    state = post(f"{path}/start", **start, seed=seed, reactions="decline")["state"]
    donors = post(f"{path}/start", **encounter(game, seed + 50), seed=seed, reactions="decline")["state"][
        "combatants"
    ]
    twin = with_other_secrets(game, state, "a", donors, chooser)
    twin["combatants"][:-1] = state["combatants"][:-1]
    for actor in ("a0", "a1", "a2"):
        turn = {"type": "set_order", "order": state["order"], "turn": actor}
        first = [
            post(f"{path}/play", state=each, action=turn, auto=[actor], reactions="decline", seed=seed)[
                "actions"
            ][1]
            for each in (state, twin)
        ]
        assert first[0] == first[1]
        assert hidden not in json.dumps(first[0].get("target"))


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_tables_text_gives_none_of_an_npcs_pools(game):
    path = f"/{game}/combat"
    state = post(f"{path}/start", **encounter(game, 1), seed=1, reactions="decline")["state"]
    events = post(f"{path}/play", state=state, auto=["a", "b"], seed=1)["events"]
    wounds = [each for each in events if each["type"] == "damage" and each["target"].startswith("b")]
    assert wounds
    for each in wounds:
        assert {
            int(word) for word in each["text"].replace(",", " ").replace(".", " ").split() if word.isdigit()
        } <= {each["amount"]}


def test_a_contest_does_not_give_a_hidden_winners_id():
    units = [{"id": id, "side": side, "npc": {}} for id, side in (("lurker", "b"), ("b", "b"), ("a", "a"))]
    units[0]["conditions"] = ["hidden"]
    state = post("/d00lite/combat/start", combatants=units, order=["lurker", "b", "a"])["state"]
    contest = {"type": "contest", "actor": "lurker", "target": "b", "ability": "str"}
    answer = post("/d00lite/combat/step", state=state, action=contest, dice=[20, 90], views=True)
    assert view_of(answer, "b")["events"][-1]["choice"] == "lurker"
    assert "lurker" not in json.dumps(view_of(answer, "a"))
