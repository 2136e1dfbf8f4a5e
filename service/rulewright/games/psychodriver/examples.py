"""Requests that work, for the API's documents and its playground."""

from typing import Any

from rulewright.model import Json


def character() -> Json:
    return {
        "name": "Nine",
        "lineage": "gun_head_johnson",
        "spec": "sniper_frame",
        "history": "infantry",
        "angle": "twitchy",
        "personality": {"cruelty": 3, "apathy": 3, "autonomy": 4},
        "stats": {"toughness": 4, "precision": 3, "swiftness": 3},
        "gear": ["pistol", "frag_grenade"],
    }


def finished() -> Json:
    return {"character": character()}


def draft() -> Json:
    return {"character": {"name": "Nine", "lineage": "Gun-Head Johnson", "spec": "Sniper Frame"}}


def advance() -> Json:
    return finished() | {"personality": {"mercy": 2, "empathy": 5, "autonomy": 4}, "granted_points": 1}


def check() -> Json:
    return finished() | {"trait": "cruelty", "quirks": ["gun_nut"]}


def opening() -> Json:
    def raider(id: str, position: list[int], **npc: Any) -> Json:
        return {"id": id, "side": "raiders", "position": position, "npc": npc}

    return {
        "combatants": [
            {
                "id": "nine",
                "side": "dolls",
                "position": [1, 4],
                "character": character() | {"gear": ["dagger", "frag_grenade"]},
                "held": ["zaku_rifle"],
            },
            raider("gunner", [9, 3], max_hp=10, dodge=17, stats={"precision": 2}, weapons=["smg"]),
            raider("brute", [9, 5], max_hp=26, dodge=16, armor=1, stats={"brawn": 2}, weapons=["battle_axe"]),
            raider("lookout", [10, 1], max_hp=12, dodge=18, speed=6, weapons=["combat_knife", "pistol"]),
        ],
        "order": ["nine", "gunner", "brute", "lookout"],
        "map": {
            "width": 12,
            "height": 8,
            "walls": [[5, 0], [5, 1], [6, 6], [6, 7]],
            "cover": [[2, 2], [2, 3], [8, 3], [8, 2]],
            "difficult": [[5, 4], [5, 5], [6, 4], [6, 5]],
        },
    }


ATTACK = {"type": "attack", "actor": "nine", "weapon": "zaku_rifle", "target": "gunner"}


def apply() -> Json:
    return {"character": {**character(), "condition": {"hp": 7, "strain": 2}}, "rest": "quick_sleep"}
