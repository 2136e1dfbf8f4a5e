"""The working tree beside the last release, each answering for fights of its own making."""

from statistics import median

from benchmarks import work
from benchmarks.report import table
from benchmarks.rig import RELEASE, warm_server
from benchmarks.side_by_side import alternating

# Together these are far more than a worker remembers, so a combatant is known only as it would be in play.
FIGHTS, STEPS = 16, 30


def played(api, game, characters):
    """Each state of a fight of eight, with what is done in it: on each turn an attack, and then its end."""
    path, start = f"/{game}/combat", work.opening(game, characters)
    last, attacked = api.ok(f"{path}/start", **start, seed=1), False
    for _ in range(STEPS):
        state = last["state"]
        attack = not attacked and work.first_attack(api.ok(f"{path}/actions", state=state)["actions"])
        action, attacked = attack or {"type": "end_turn", "actor": state["turn"]}, bool(attack)
        yield state, action
        last = api.ok(f"{path}/step", state=state, action=action, reactions="decline", seed=1)
        if last["over"]:
            return


def requests_of(api, game, characters):
    moves = [move for first in range(FIGHTS) for move in played(api, game, characters[first : first + 8])]
    bodies = {
        "combat/step": [
            {"state": state, "action": action, "reactions": "decline", "seed": "SEED"}
            for state, action in moves
        ],
        "combat/step, with nothing remembered": [
            {"state": among_strangers(state), "action": action, "reactions": "decline", "seed": "SEED"}
            for state, action in moves
        ],
        "combat/actions": [{"state": state} for state, _ in moves],
        # Odds are cached by the request's text, so each gets a difference that changes no work.
        "combat/odds": [
            {"state": state | {"combatants": uncached(state["combatants"])}, "action": action}
            for state, action in moves
            if action["type"] == "attack"
        ],
        "characters/options": [{"character": each} for each in characters],
        "characters/derive": [{"character": each} for each in characters],
        "characters/apply": [{"character": each, "damage": 3} for each in characters],
        "combat/start": [work.opening(game, characters[first : first + 8]) for first in range(FIGHTS)],
    }
    return {
        job: [(f"/v1/{game}/{job.partition(',')[0]}", body) for body in each] for job, each in bodies.items()
    }


def among_strangers(state):
    """Each combatant is new to the worker, as where it serves a great many tables."""
    return state | {"combatants": [each | {"side": each["side"] + "SEED"} for each in state["combatants"]]}


def uncached(units):
    return [units[0] | {"character": units[0]["character"] | {"meta": {"copy": "SEED"}}}, *units[1:]]


def released(redis, only):
    def comparisons(ours, theirs):
        yield "`rolls`", [work.ROLL], [work.ROLL]
        yield "Batches of 100 rolls", [work.ROLLS], [work.ROLLS]
        for game in work.GAME_IDS:
            made = (theirs.ok(f"/{game}/characters/generate", seed=f"beside {n}") for n in range(FIGHTS + 7))
            characters = [each["character"] for each in made]
            new, old = (requests_of(api, game, characters) for api in (ours, theirs))
            yield from (("`{}/{}`{}{}".format(game, *job.partition(",")), new[job], old[job]) for job in new)

    def rows(ours, theirs):
        for name, new, old in comparisons(ours, theirs):
            if only in name:
                runs = alternating(redis, [(ours, new), (theirs, old)], connections=4, seconds=1)
                us, them = (median(run.rate for run in each) for each in runs)
                yield name, f"{us:,.0f}", f"{them:,.0f}", f"{us / them:.2f}x"

    with warm_server(redis) as ours, warm_server(redis, "released") as theirs:
        table(["Work", "Now, a second", f"At {RELEASE}", "Ratio"], rows(ours, theirs))
