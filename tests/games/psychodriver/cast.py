"""Dolls, and combatants for short fights. An id's first letter is its side, so `a` and `a2` are allies."""

from rulewright.games.psychodriver import examples
from tests import fights
from tests.rules import by_id, post

STATS = ["toughness", "precision", "swiftness", "brawn", "load", "modability"]
NINE = examples.character()
# No Load, no points spent, and no granted weapons or items: Toughness 4, Swiftness 6 and Apathy 1.
PLAIN = {"lineage": "vem", "spec": "high_mobility_type", "history": "discarded", "gear": ["pistol", "mace"]}
TWINS = PLAIN | {
    "spec": "co_pilot",
    "choices": ["toughness", "brawn"],
    "copilot": {
        "choices": ["precision", "swiftness"],
        "stats": {"precision": 3},
        "personality": {"mercy": 2},
    },
}


def derive(base=PLAIN, house_rules=None, **changes):
    character = base | changes
    return post("/psychodriver/characters/derive", character=character, house_rules=house_rules, explain=True)


def sheet(base=PLAIN, **changes):
    """The sheet of a Doll that must be legal."""
    answer = derive(base, **changes)
    assert answer["violations"] == []
    return answer["sheet"]


def weapons(base=PLAIN, **changes):
    return by_id(sheet(base, **changes)["weapons"])


def faults(base=PLAIN, **changes):
    return [(each["code"], each["path"]) for each in derive(base, **changes)["violations"]]


def stats(*values):
    return dict(zip(STATS, values, strict=True))


ENTRY = ("hp", "strain", "held", "conditions", "style", "offer_style", "target", "objective", "answers")


def _entry(id, at, more):
    position = [at, 0] if isinstance(at, int) else at
    return {"id": id, "side": id[0], "position": position} | {
        key: more.pop(key) for key in ENTRY if key in more
    }


def npc(id, at, *weapons, has=(), **more):
    """30 HP, Dodge and PSI-Defense 8, speed 4 and no stats. `at` is an x, a space, or None for no grid."""
    return _entry(id, at, more) | {"npc": {"max_hp": 30, "weapons": weapons, "features": has, **more}}


def doll(id, at, *gear, history="intelligence_operative", spec="branding_deal", **more):
    """With this `history` and `spec`: 15 HP, Dodge 8, Load 8, and nothing that adds to an attack."""
    entry = _entry(id, at, more)
    return entry | {
        "character": {"lineage": "zanni_the_fool", "spec": spec, "history": history, "gear": gear, **more}
    }


class Fight(fights.Fight):
    def __init__(self, *combatants, **start):
        super().__init__("psychodriver", *combatants, **start)

    def attack(self, target, *dice, **action):
        return self.do(self.state["turn"], "attack", dice, target=target, **action)

    def use(self, feature, *dice, **action):
        return self.do(self.state["turn"], "use", dice, feature=feature, **action)

    def move(self, *xs, dice=(), **action):
        return self.do(self.state["turn"], "move", dice, path=[[x, 0] for x in xs], **action)

    def gm(self, type, target, *dice, **action):
        return self.do(None, type, dice, target=target, **action)

    def cannot(self, type, **action):
        return self.refusal(self.state["turn"], type, **action)

    def next_turn(self, *dice, **action):
        return self.do(self.state["turn"], "end_turn", dice, **action)

    def next_round(self):
        round = self.state["round"]
        while self.state["round"] == round:
            self.next_turn()
        return self

    def hp(self, *ids):
        return self[ids[0]]["hp"] if len(ids) == 1 else tuple(self[id]["hp"] for id in ids)

    def effects(self, id):
        return by_id(self[id]["effects"])

    def extra_dice(self, index=0):
        """The BONUS and PENALTY of one of the last step's attack rolls, by source."""
        return {each["source"]: each["amount"] for each in self.events("attack")[index].get("bonus_dice", ())}

    def parts(self, type, index=0):
        return {each["source"]: each["amount"] for each in self.events(type)[index]["parts"]}

    def skipped(self):
        return [event["feature"] for event in self.events("skipped")]

    def choices(self):
        return [option["id"] for option in self.last["pending"]["options"]]

    def labels(self):
        return [offer["label"] for offer in self.offers()]


SHOP = "items"


def carried(character):
    """The names of all that it could give away, one for each copy."""
    found = post("/psychodriver/characters/derive", character=character, packs=["starter"])["sheet"]
    built_in = ("loader_arm", "type_87_predator_shoulder_cannon")
    return [
        *(each["name"] for each in found["weapons"] if each["entry"] not in built_in),
        *(each["name"] for each in found["items"] for _ in range(each["copies"])),
        *(each["name"] for each in found["worn"]),
    ]


def money(character):
    return character["cash"]
