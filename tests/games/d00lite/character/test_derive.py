"""A sheet's numbers."""

import pytest

from tests.games.d00lite.cast import BEAST, IRA, ROBOT, derive, faults, rolled, scores, sheet, skills
from tests.rules import get, pick, post, refused


def test_the_breakdown_names_each_source():
    lines = {line["stat"]: line["parts"] for line in derive(secondary="warrior")["breakdown"]}
    parts = {part["source"]: part["amount"] for part in lines["skills.warrior.score"]}
    assert parts == {"dex": 35, "level": 10, "primary": 20, "secondary": 10}


@pytest.mark.parametrize(("dex", "log", "dice"), [(64, 64, 1), (65, 64, 2), (64, 65, 2), (65, 65, 3)])
def test_initiative_counts_dex_and_log_from_65(dex, log, dice):
    assert sheet(rolled(50, dex, log, 50))["initiative"] == dice


def test_ruling_halves():
    assert sheet()["abilities"]["str"] == {"score": 55, "half": 28}
    assert (sheet()["body_points"], skills()["scout"]["score"]) == (28, 43)


def test_ruling_skills():
    assert {id for id, skill in skills().items() if skill["usable"]} == {"scout", "thief", "warrior"}
    assert pick(skills(skills=["leader"])["leader"], "score", "usable") == (40, True)
    assert faults(skills=["leader", "thief"]) == [("budget_exceeded", "/skills")]
    assert faults(skills=["leader", "thief"], house_rules={"starting_levels": 2}) == []
    assert faults(acquired={"skills": [{"id": "warrior", "level": 6}]}) == [
        ("cap_exceeded", "/acquired/skills")
    ]
    assert refused("/d00lite/checks", character=IRA, skill="scholar").code == "not_allowed"


def test_ruling_attack_score():
    assert pick(sheet(), "attack_score", "melee_attack_score") == (65, 65)
    on_strength = sheet(house_rules={"melee_ability": "STR"})
    assert [attack["score"] for attack in on_strength["attacks"]] == [65, 58]


@pytest.mark.parametrize(("strength", "bonus"), [(44, 0), (55, 0), (59, 0), (60, 1), (80, 5)])
def test_ruling_damage_bonus(strength, bonus):
    numbers = sheet(rolled(strength, 70, 50, 50))
    assert pick(numbers, "melee_damage_bonus", "ranged_damage_bonus") == (bonus, 2)


@pytest.mark.parametrize(("strength", "pounds"), [(10, 25), (55, 137.5), (150, 375)])
def test_ruling_lift(strength, pounds):
    assert sheet(rolled(strength, 50, 50, 50))["lift"] == pounds


def test_ruling_robots():
    stated = derive(ROBOT, abilities=scores(60, 60, 70, 50))
    assert (stated["sheet"]["abilities"]["log"]["score"], stated["warnings"][0]["path"]) == (
        30,
        "/abilities/log",
    )
    assert sheet(ROBOT, abilities=scores(60, 60, 70, 50), sentient=True)["abilities"]["log"]["score"] == 70
    assert sheet(ROBOT)["free_slots"] == 13
    assert faults(ROBOT, functions=["Task"] * 14) == []
    assert faults(ROBOT, functions=["Task"] * 15) == [("cap_exceeded", "/functions")]
    assert sheet(ROBOT, house_rules={"slots_per_computer_level": 2})["free_slots"] == 4
    assert faults(ROBOT, computer_level=1) == [("cap_exceeded", "/functions/0/level")]
    assert faults(ROBOT, computer_level=None) == [("missing_choice", "/computer_level")]
    paid = {**ROBOT, "status": "freeman", "wealth": 4}
    assert faults(paid) == [("invalid_choice", "/wealth")]
    assert faults(paid, functions=["Buy supplies"]) == []
    assert faults(paid, functions=[{"name": "Errands", "purchasing": True}]) == []


def test_ruling_resistant_wil():
    assert [sheet(unit)["resistant_wil"] for unit in (BEAST, ROBOT, IRA)] == [100, 100, None]
    resists = {"character": ROBOT, "ability": "resistant_wil"}
    assert post("/d00lite/checks", **resists)["score"] == 100
    assert post("/d00lite/checks", **resists, programmed=True)["score"] == 0
    for other in ({"character": BEAST}, {"ability": "wil"}):
        assert refused("/d00lite/checks", **resists | other, programmed=True).code == "not_allowed"


@pytest.mark.parametrize(
    ("race", "language", "note"),
    [
        ("human", "Anglish", "+10"),
        ("elf", "Elven", "charm"),
        ("dwarf", "Dwarfish", "poison"),
        ("halfling", "Halfling", "stealth"),
    ],
)
def test_a_preset_race_has_languages_and_notes(race, language, note):
    numbers = sheet(race=race, languages=["Tradespeak", "Hum"])
    assert numbers["languages"] == [language, "Tradespeak", "Hum"]
    assert note in numbers["special_notes"][0]


def test_ruling_alterations():
    altered = sheet(
        credits=24,
        alterations=[
            {"name": "Dense muscle", "cost": 500, "modifiers": {"Strength": 30, "mov": -1}},
            {"name": "Optics", "cost": 200, "robotic": True, "modifiers": {"skills": {"Warrior": 5}}},
        ],
    )
    assert pick(altered, "genetic_alterations", "alterations_cost", "credits") == (1, 700, 24)
    assert pick(altered, "body_points", "mov", "attack_score", "ranged_damage_bonus") == (43, 7, 70, 3)


@pytest.mark.parametrize(
    ("race", "mov", "abilities", "body_points"),
    [
        (None, 8, [55, 70, 65, 60], 28),
        ("human", 8, [55, 70, 65, 70], 28),
        ("elf", 9, [55, 70, 75, 60], 28),
        ("dwarf", 6, [65, 70, 65, 60], 38),
        ("halfling", 7, [55, 80, 65, 60], 28),
    ],
)
def test_ruling_races(race, mov, abilities, body_points):
    numbers = sheet(race=race)
    assert pick(numbers, "mov", "body_points", "size") == (mov, body_points, "2.0")
    assert [each["score"] for each in numbers["abilities"].values()] == abilities


def test_a_replicant_is_named_for_its_race():
    assert pick(sheet(ROBOT, race="Robotic Human"), "race", "race_name") == ("human", "Robotic Human")
    assert sheet(BEAST, kind="robot", race="robotic cave bear")["race_name"] == "Robotic Cave Bear"
    assert sheet(BEAST, kind="robot")["race_name"] == "Cave Bear"
    assert faults(race="Robotic Human") == [("unknown_id", "/race")]


def test_custom_entries_work_like_the_catalogs():
    custom = {
        "races": [{"name": "Moth Folk", "subsize": 3, "languages": ["Hum"], "notes": "Glides."}],
        "skills": [{"name": "Star Pilot", "ability": "Dexterity"}],
    }
    unit = {**IRA, "custom": custom, "race": "moth-folk", "skills": ["star pilot"], "languages": ["Trade"]}
    assert faults(unit) == []
    assert pick(sheet(unit), "size", "languages", "special_notes") == ("2.3", ["Hum", "Trade"], ["Glides."])
    assert post("/d00lite/checks", character=unit, skill="Star Pilot")["score"] == 45
    assert faults(custom={"races": [{"name": "ELF"}, {}]}) == [
        ("duplicate", "/custom/races/0"),
        ("missing_choice", "/custom/races/1/name"),
    ]


def test_ruling_armor():
    plate = {"name": "Plate", "dr": 6, "mov_penalty": 2}
    kit = [plate, {"name": "Buckler", "dr": 1, "mov_penalty": -1}, {**plate, "stowed": True}]
    assert pick(sheet(equipment=kit), "damage_reduction", "mov") == (7, 5)
    assert sheet(equipment=[{**plate, "mov_penalty": 9}])["mov"] == 0


def test_ruling_output():
    assert pick(sheet(ROBOT), "hourly_drain", "hours_until_shutdown", "damage_reduction") == (6, 4, 2)
    assert sheet(ROBOT, condition={"output": 10, "switched_off": ["drive"]})["hours_until_shutdown"] == 5
    assert sheet(ROBOT, condition={"switched_off": ["Drive", "Sensors"]})["hours_until_shutdown"] is None
    assert sheet(ROBOT, condition={"output": 0})["current"]["status"] == "shutdown"
    assert sheet(output=5, condition={"output": 0})["current"]["status"] == "active"
    assert faults(ROBOT, output=None) == [("missing_choice", "/output")]


def test_ruling_threat_rank():
    assert [sheet(threat_rank=rank)["threat_rank"] for rank in (None, 3)] == [None, 3]


def test_the_catalog_marks_what_comes_from_the_base_game():
    catalog = get("/d00lite/catalog")
    assert [len(catalog[kind]) for kind in ("skills", "races", "statuses", "moral_traits")] == [8, 4, 10, 12]
    assert pick(catalog, "primary_bonus", "secondary_bonus", "score_per_level") == (20, 10, 10)
    assert all(entry["base_game"] for entry in catalog["skills"] + catalog["races"])
