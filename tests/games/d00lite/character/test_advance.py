"""Advances, and the menu of them."""

import pytest

from tests.games.d00lite.cast import IRA, ROBOT, faults, sheet
from tests.rules import pick, post, refused

ADVANCE = "/d00lite/characters/advance"


def test_the_menu_prices_each_next_step_and_sums_those_taken():
    veteran = {**IRA, "dp": 3, "acquired": {"abilities": {"dex": 6}, "skills": ["warrior"]}}
    menu = post("/d00lite/characters/advances", character=veteran)
    # DEX went from 70 to 76, whose last point costs double, and Warrior to level 2.
    assert pick(menu, "unspent", "spent") == (3, 5 + 2 + 6)
    steps = {each["buy"]["id"]: pick(each, "cost", "affordable") for each in menu["advances"]}
    assert pick(steps, "str", "dex", "thief", "warrior") == ((1, True), (2, True), (3, True), (9, False))


@pytest.mark.parametrize(
    ("buy", "house_rules", "cost"),
    [
        ({"kind": "ability", "id": "dex", "amount": 5}, {}, 5),
        ({"kind": "ability", "id": "dex", "amount": 6}, {}, 5 + 2),
        ({"kind": "Ability", "id": "Dexterity", "amount": 31}, {}, 5 + 50 + 4),
        ({"kind": "ability", "id": "dex", "amount": 6}, {"ability_dp": 3}, 21),
        ({"kind": "skill", "id": "scholar"}, {}, 3),
        ({"kind": "skill", "id": "warrior", "amount": 2}, {}, 6 + 9),
        ({"kind": "skill", "id": "warrior"}, {"skill_dp": 5}, 10),
    ],
)
def test_ruling_advancement(buy, house_rules, cost):
    bought = post(ADVANCE, character=IRA, dp=100, buy=buy, house_rules=house_rules)
    assert (bought["cost"], bought["dp_left"], bought["character"]["dp"]) == (cost, 100 - cost, 100 - cost)
    assert faults(bought["character"]) == []


def test_advances_add_up_and_new_body_points_come_unwounded():
    unit = {**IRA, "dp": 20, "condition": {"body_points": 20}}
    for kind, id, amount in (("skill", "warrior", 1), ("skill", "warrior", 1), ("ability", "str", 5)):
        unit = post(ADVANCE, character=unit, buy={"kind": kind, "id": id, "amount": amount})["character"]
    assert pick(sheet(unit), "attack_score", "body_points", "dp") == (85, 30, 0)
    assert unit["condition"]["body_points"] == 22


@pytest.mark.parametrize(
    ("unit", "buy", "code"),
    [
        (IRA, {"kind": "skill", "id": "warrior"}, "budget_exceeded"),
        (IRA, {"kind": "skill", "id": "warrior", "amount": 6}, "cap_exceeded"),
        (IRA, {"kind": "skill", "id": "warior"}, "unknown_id"),
        (ROBOT, {"kind": "ability", "id": "log"}, "not_allowed"),
        ({}, {"kind": "ability", "id": "log"}, "missing_choice"),
    ],
)
def test_an_impossible_advance_is_refused(unit, buy, code):
    assert refused(ADVANCE, character=unit, dp=5, buy=buy).code == code
