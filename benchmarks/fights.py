"""Fights that play themselves, through REST."""

import json
import subprocess
import time
from statistics import median

from benchmarks.report import table
from benchmarks.rig import HERE, SERVER_CORE, check, warm_server
from tests.games.parties import GAME_IDS, facing, mirror, party, starter

# Parties that no test or tuning uses.
PARTIES, RUNS = range(7_000, 7_010), 60
LARGE_RUNS = 20  # The work limit admits little more.


def showdown():
    command = ["taskset", "-c", str(SERVER_CORE), "node", HERE / "peers" / "showdown.js", "8"]
    return float(subprocess.check_output(command))


def simulated(api, game, size, parties, runs):
    """Fights a second, and actions a fight."""
    requests = [{**mirror(game, seed, size), "runs": runs, "seed": seed} for seed in parties]
    began = time.perf_counter()
    answers = [check(api, f"/v1/{game}/combat/simulate", each).json() for each in requests]
    seconds, played = time.perf_counter() - began, sum(each["runs"] for each in answers)
    return played / seconds, sum(each["actions"] for each in answers) / played


def simulation(redis, only):
    def rows(api):
        theirs = showdown()
        for game in (each for each in GAME_IDS if only in each):
            simulated(api, game, 4, [0], RUNS)
            rate, actions = simulated(api, game, 4, PARTIES, RUNS)
            large_rate, large_actions = simulated(api, game, 40, PARTIES[:2], LARGE_RUNS)
            each_action = (f"{1e6 / a / b:.0f}" for a, b in ((rate, actions), (large_rate, large_actions)))
            yield (
                game,
                f"{rate:.0f}",
                f"{theirs:.1f}",
                f"{rate / theirs:.1f}x",
                f"{actions:.0f}",
                *each_action,
            )

    with warm_server(redis) as api:
        headings = ["Game", "Fights a second", "Showdown's battles", "Ratio", "Actions a fight"]
        table([*headings, "µs an action, 4 against 4", "40 against 40"], rows(api))


def horde(redis, only):
    """Twelve of the starter pack's weakest take their turns against four characters."""

    def timed(api, path, body):
        """The client's own JSON work is left out."""
        content, began = json.dumps(body), time.perf_counter()
        reply = api.post(path, content=content)
        seconds = time.perf_counter() - began
        assert reply.status_code == 200, reply.text
        return reply.json(), seconds

    def once(api, game, seed):
        weakest = min(starter(game)["npcs"], key=lambda each: each["threat"])["name"]
        start = facing(game, [{"npc": weakest}] * 12, party(game, seed))
        order = [each["id"] for each in start["combatants"]]
        state = api.ok(f"/{game}/combat/start", **start, order=order, reactions="decline")["state"]
        asked = {"state": state, "auto": ["a"], "reactions": "decline", "seed": seed}
        played, by_play = timed(api, f"/v1/{game}/combat/play", asked)
        by_step = 0
        for action in played["actions"]:
            answer, seconds = timed(
                api, f"/v1/{game}/combat/step", {"state": state, "action": action, "seed": seed}
            )
            state, by_step = answer["state"], by_step + seconds
        assert state == played["state"]
        return len(played["actions"]), by_play * 1e3, by_step * 1e3

    def rows(api):
        for game in (each for each in GAME_IDS if only in each):
            actions, by_play, by_step = map(
                median, zip(*(once(api, game, seed) for seed in PARTIES), strict=True)
            )
            yield game, f"{actions:.0f}", f"{by_play:.1f}", f"{by_step:.1f}", f"{by_step / by_play:.1f}x"

    with warm_server(redis) as api:
        table(["A horde's round", "Actions", "By `play`, ms", "By `step`, ms", "Ratio"], rows(api))
