"""What makes a unit legal."""

import pytest

from tests.games.d00lite.cast import BEAST, IRA, ROBOT, TRUCK, derive, faults, rolled, scores, sheet
from tests.rules import by_id, pick, post, refused


@pytest.mark.parametrize("unit", [IRA, ROBOT, BEAST, TRUCK])
def test_each_kind_of_unit_is_legal(unit):
    assert faults(unit) == []


def test_a_blank_draft_lists_what_it_lacks_and_still_gets_a_sheet():
    needed = ["primary", "secondary", "status", "descriptors", "wealth"]
    needed += [f"abilities/{id}" for id in IRA["abilities"]]
    assert set(faults({})) == {("missing_choice", f"/{path}") for path in needed}
    assert sheet({})["current"]["status"] == "active"


def test_the_array_is_used_once_in_any_order():
    assert faults(abilities=scores(70, 65, 60, 55)) == []
    assert faults(abilities=scores(70, 70, 65, 60)) == [("invalid_assignment", "/abilities/dex")]


def test_ruling_rolled():
    assert faults(rolled(44, 80, 44, 80)) == []
    assert faults(rolled(43, 81, 50, 50)) == [("cap_exceeded", f"/abilities/{id}") for id in ("str", "dex")]
    assert faults(BEAST, abilities=scores(83, 50, 50, 50)) == [("cap_exceeded", "/abilities/str")]
    assert faults(TRUCK, abilities=scores(900, 50, None, 50)) == []
    assert faults(TRUCK, abilities=scores(None, 50, None, 50)) == [("missing_choice", "/abilities/str")]


def test_ruling_points():
    def spend(*values, **more):
        return faults(method="points", abilities=scores(*values), **more)

    assert spend(80, 80, 80, 60) == []
    assert spend(80, 80, 80, 61) == [("budget_exceeded", "/abilities")]
    assert spend(80, 80, 80, 61, house_rules={"point_budget": 141}) == []
    assert spend(90, 80, 80, 60) == [("cap_exceeded", "/abilities/str")]
    assert spend(90, 70, 80, 60, house_rules={"highest_score": 90}) == []
    answer = derive(method="points", abilities=scores(70, 70, 70, 70))
    assert pick(by_id(answer["budgets"])["ability_points"], "spent", "left") == (120, 20)
    assert [each["code"] for each in answer["warnings"]] == ["unspent_points"]


def test_ruling_fixed_scores():
    assert faults(ROBOT, method="array", abilities=scores(70, 65, 70, 60)) == []
    answer = derive(TRUCK, method="points", abilities=scores(150, 80, None, 80))
    assert (answer["valid"], by_id(answer["budgets"])["ability_points"]["left"]) == (True, 0)


@pytest.mark.parametrize(
    ("skill", "primary", "known"),
    [
        ("spellcaster", "scout", 1),
        ("spellcaster", "spellcaster", 2),
        ("cleric", "cleric", 1),
        ("thief", "cleric", 0),
    ],
)
def test_ruling_spells(skill, primary, known):
    caster = {**IRA, "skills": [skill], "primary": primary}
    assert faults(caster, spells=["Ward", "Spark"][:known]) == []
    assert faults(caster, spells=["Ward", "Spark", "Mend"][: known + 1]) == [("too_many", "/spells")]
    assert bool(derive(caster)["warnings"]) == bool(known)


def test_robotic_alterations_count_against_the_computer():
    limbs = [{"name": f"Limb {number}", "robotic": True} for number in range(6)]
    assert faults(alterations=limbs[:1]) == [("missing_choice", "/computer_level")]
    assert faults(alterations=[*limbs[:5], "Gills"], computer_level=1) == []
    assert faults(alterations=limbs, computer_level=1) == [("cap_exceeded", "/alterations")]
    assert faults(alterations=[limbs[0] | {"level": 2}], computer_level=1) == [
        ("cap_exceeded", "/alterations/0/level")
    ]
    assert sheet(ROBOT, alterations=limbs)["free_slots"] == 15 - 2 - 6
    draft = {"alterations": limbs}
    assert post("/d00lite/characters/generate", character=draft)["character"]["computer_level"] == 2
    assert by_id(post("/d00lite/characters/options", character=draft)["choices"])["computer_level"]["needed"]


@pytest.mark.parametrize("unit", [ROBOT, TRUCK, {**IRA, "status": "slave", "wealth": 0, "equipment": []}])
def test_only_who_may_purchase_holds_credits_gained_in_play(unit):
    paid = {**unit, "acquired": {"credits": 500}}
    assert faults(paid) == [("invalid_choice", "/acquired/credits")]
    assert faults(paid, functions=["Buy supplies"], computer_level=1) == []


def test_a_draft_with_credits_is_never_made_a_slave():
    for seed in range(40):
        made = post("/d00lite/characters/generate", character={"acquired": {"credits": 5}}, seed=seed)
        assert made["character"]["status"] != "slave"


def test_ruling_kinds():
    assert pick(sheet(TRUCK), "size", "mov", "handling", "damage_reduction") == ("4.0", 40, -10, 4)
    assert sheet(TRUCK)["abilities"]["log"]["score"] == 10
    assert faults(handling=5) == [("invalid_choice", "/handling")]
    assert faults(parts=["Arm"]) == [("missing_choice", "/computer_level")]
    cyborg = derive(parts=[{"name": "Arm", "modifiers": {"str": 15}}], computer_level=1)
    assert cyborg["valid"]
    assert [cyborg["sheet"]["abilities"][id]["score"] for id in ("str", "log")] == [70, 65]


@pytest.mark.parametrize(
    ("status", "possible", "impossible"),
    [
        ("royalty", 1000, 150),
        ("nobility", 10, 110),
        ("bourgeoisie", 200, 23),
        ("royal_servant", 30, 4),
        ("noble_servant", 20, 22),
        ("cupbearer", 3, 2),
        ("knight", 50, 60),
        ("citizen", 2, 13),
        ("freeman", 7, 0),
        ("slave", 0, 1),
    ],
)
def test_ruling_wealth(status, possible, impossible):
    unit = {**IRA, "status": status, "equipment": []}
    assert faults(unit, wealth=possible, credits=possible * 10) == []
    assert faults(unit, wealth=possible, credits=possible * 10 + 1) == [("invalid_choice", "/credits")]
    assert faults(unit, wealth=impossible) == [("invalid_choice", "/wealth")]
    assert faults(unit, wealth=impossible, wealth_assigned=True) == []


def test_starting_items_are_limited_and_acquired_ones_are_not():
    assert faults(equipment=[{"name": "Gem", "cost": 120}] * 6) == []
    assert faults(equipment=["Rope"] * 7) == [("too_many", "/equipment")]
    assert faults(equipment=[{"name": "Gem", "cost": 121}]) == [("budget_exceeded", "/equipment/0/cost")]
    assert faults(status="slave", wealth=None, equipment=[{"name": "Gem", "cost": 1}]) != []
    assert faults(ROBOT, equipment=[{"name": "Gem", "cost": 9000}]) == []
    assert faults(BEAST, status="freeman", equipment=[{"name": "Gem", "cost": 9000}]) == []
    loot = derive(
        credits=24, acquired={"equipment": [{"name": "Cloak", "cost": 999, "dr": 1}] * 7, "credits": -4}
    )
    assert (loot["valid"], *pick(loot["sheet"], "damage_reduction", "credits")) == (True, 10, 20)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"descriptors": ["calm", " "]}, ("missing_choice", "/descriptors")),
        ({"descriptors": ["calm", "Calm"]}, ("duplicate", "/descriptors/1")),
        ({"descriptors": ["a", "b", "c"]}, ("too_many", "/descriptors")),
        ({"moral_code": {"kind": "very", "cruel": "very"}}, ("invalid_choice", "/moral_code/cruel")),
        ({"moral_code": {"n/a": "very"}}, ("unknown_id", "/moral_code/n~1a")),
        ({"status": "citzen"}, ("unknown_id", "/status")),
        ({"credits": 12, "acquired": {"credits": -13}}, ("budget_exceeded", "/acquired/credits")),
        ({"skills": ["spellcaster"], "primary": None, "spells": ["a", "b"]}, ("missing_choice", "/primary")),
        (
            {"custom": {"skills": [{"id": " ", "ability": "dex"}]}},
            ("missing_choice", "/custom/skills/0/name"),
        ),
        ({"wealth": 7}, ("invalid_choice", "/wealth")),
        ({"skills": ["spelcaster"], "spells": ["Ward"]}, ("unknown_id", "/skills/0/id")),
        ({"skills": ["thief", "Thief"]}, ("duplicate", "/skills/1")),
        ({"race": "ogre", "abilities": scores(120, 70, 65, 60)}, ("unknown_id", "/race")),
        ({"equipment": [{"name": "Axe", "damage": "lots"}]}, ("invalid_choice", "/equipment/0/damage")),
        (
            {"equipment": [{"name": "Axe", "damage": "1D"}, {"name": "axe", "damage": "2D"}]},
            ("duplicate", "/equipment/1/name"),
        ),
        ({"condition": {"body_points": 29}}, ("cap_exceeded", "/condition/body_points")),
        ({"condition": {"output": 1}}, ("cap_exceeded", "/condition/output")),
        ({"condition": {"switched_off": ["Rifle"]}}, ("unknown_id", "/condition/switched_off/0")),
    ],
)
def test_one_mistake_is_one_violation(changes, fault):
    assert faults(**changes) == [fault]


def test_a_weapon_with_no_damage_is_a_warning():
    assert derive(equipment=[{"name": "Bow", "ranged": True}])["warnings"][0]["path"] == "/equipment/0/damage"


@pytest.mark.parametrize(
    ("unit", "path"),
    [
        ({**ROBOT, "parts": [{"name": "Coprocessor", "modifiers": {"log": 10}}]}, "/abilities/log"),
        ({**ROBOT, "acquired": {"abilities": {"log": 5}}}, "/abilities/log"),
        ({**ROBOT, "condition": {"status": "shutdown"}}, "/condition/status"),
        ({**IRA, "skills": ["cleric"], "spells": [" "]}, "/spells"),
    ],
)
def test_what_has_no_effect_is_a_warning(unit, path):
    assert [each["path"] for each in derive(unit)["warnings"]] == [path]


def test_a_stowed_weapon_may_share_its_name():
    axes = [{"name": "Axe", "damage": "1D", "stowed": True}, {"name": "Axe", "damage": "2D"}]
    assert (faults(equipment=axes), sheet(equipment=axes)["attacks"][0]["damage"]) == ([], "2D")


def test_a_near_miss_gets_a_suggestion():
    assert derive(primary="worrior")["violations"][0]["suggestions"] == ["warrior"]


def test_input_as_people_type_it():
    typed = {
        "Kind": " Character",
        "method": "ARRAY",
        "race": "",
        "abilities": {"STR": "55", "Dexterity": 70.0, "log": " 65 ", "Wil": 60},
        "skills": [{"id": " WARRIOR", "level": "1"}],
        "primary": "Wárrior",
        "secondary": "Scout ",
        "moralCode": {"Honourable": "Very"},
        "description": "Tall.",
        "status": "Citizen",
        "wealth": "12",
        "credits": None,
    }
    answer = derive({key: IRA[key] for key in ("descriptors", "equipment")}, **typed)
    assert (answer["valid"], answer["sheet"]) == (True, sheet(name=None, moral_code={"honorable": "very"}))
    mistyped = refused("/d00lite/characters/derive", character={"abilities": {"strenght": 50}})
    assert mistyped.particulars["errors"][0]["pointer"] == "/character/abilities/strenght"
