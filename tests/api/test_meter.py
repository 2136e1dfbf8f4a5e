"""The meter and the pool, on jobs that know nothing of either."""

import asyncio
import json
import os
import re
from itertools import count
from typing import Annotated

import pytest
from pydantic import AfterValidator, TypeAdapter

from rulewright.api.http.body import CallerGone
from rulewright.api.work import context
from rulewright.api.work.context import Context, Service
from rulewright.api.work.meter import Meter, OverBudget
from rulewright.api.work.pool import MOST_WAITING_PER_CLIENT, Pool
from rulewright.api.work.runner import Runner
from rulewright.operations import BY_PATH
from rulewright.refusal import Refusal
from rulewright.store import Client, Store
from rulewright.store.limits import Quota

BACKTRACKING = (re.fullmatch, "(a+)+b", "a" * 99)
IN_THE_POOL = 10**6


def spin():
    for _ in count():
        pass


def spin_through_errors():
    while True:
        try:
            spin()
        except Exception:
            continue


def spin_in_a_validator():
    TypeAdapter(int | Annotated[str, AfterValidator(lambda value: spin())]).validate_python("x")


@pytest.mark.parametrize("job", [(spin,), (spin_through_errors,), (spin_in_a_validator,), BACKTRACKING])
def test_any_endless_job_is_stopped_and_the_next_is_not(job):
    meter = Meter()
    reading = meter.run(0.01, *job)
    assert (type(reading.error), reading.seconds >= 0.01) == (OverBudget, True)
    assert meter.run(10, sum, range(10**6)).result() == 499_999_500_000


def test_a_stop_that_python_drops_comes_again_and_leaves_no_trace_in_the_log(capfd):
    class Slow:
        def __del__(self):
            spin()

    def job():
        Slow()
        spin()

    assert type(Meter().run(0.01, job).error) is OverBudget
    assert capfd.readouterr().err == ""


def with_service(test):
    async def run():
        service = Service(Store(None, 60, 1), Pool(1, id))
        try:
            await test(
                lambda id, hang_up=asyncio.Future: Context(service, Client(id, Quota(999, 600)), hang_up)
            )
        finally:
            service.pool.close()

    asyncio.run(run())


def test_a_job_has_a_deadline_and_is_charged_for_failing(monkeypatch):
    async def test(context_for):
        slow = context_for("a")
        with pytest.raises(Refusal, match="too_large"):
            await slow.compute(0, *BACKTRACKING)
        await slow.bill.settle()
        assert slow.bill.standing()[0] <= 999 - 0.2 / 0.02

    monkeypatch.setattr(context, "MOST_SECONDS", 0.2)
    with_service(test)


def test_a_job_stops_when_its_caller_has_gone_and_its_process_lives_on(monkeypatch):
    async def test(context_for):
        process = await context_for("b").compute(IN_THE_POOL, os.getpid)
        with pytest.raises(CallerGone):
            await context_for("a", lambda: asyncio.sleep(0.2)).compute(0, *BACKTRACKING)
        assert await context_for("b").compute(IN_THE_POOL, os.getpid) == process != os.getpid()

    monkeypatch.setattr(context, "MOST_SECONDS", 10**6)
    with_service(test)


def test_the_pool_is_bounded_and_outlives_a_lost_process(caplog):
    async def test(context_for):
        jobs = [context_for("a").compute(IN_THE_POOL, abs, -1) for _ in range(MOST_WAITING_PER_CLIENT + 1)]
        *done, refused, other = await asyncio.gather(
            *jobs, context_for("b").compute(IN_THE_POOL, abs, -2), return_exceptions=True
        )
        assert (set(done), refused.code, other) == ({1}, "busy", 2)
        with pytest.raises(Refusal, match="busy"):
            await context_for("a").compute(IN_THE_POOL, os._exit, 1)
        os.kill(await context_for("a").compute(IN_THE_POOL, os.getpid), 9)
        caplog.clear()
        assert await context_for("a").compute(IN_THE_POOL, abs, -3) == 3
        assert "was lost" in caplog.text

    with_service(test)


@pytest.mark.parametrize(
    ("ground", "status", "stays"),
    [
        ({"segments": [{"from": [20.25, n / 4], "to": [21.75, n / 4]} for n in range(2_000)]}, 200, True),
        ({"walls": [0] * 30_000}, 409, False),
        ({"segments": [{}, 0], "walls": [0] * 30_000, "smoke": [{}]}, 409, False),
    ],
    ids=["segments", "bad walls", "bad walls among what looks like segments"],
)
def test_a_large_step_stays_on_the_loop_only_for_its_segments(monkeypatch, ground, status, stays):
    async def test(context_for):
        step, pooled, own = BY_PATH["/v1/psychodriver/combat/step"], [], context_for("a")
        request = step.handler.example()
        request["state"]["map"] |= ground

        async def in_pool(job, *args):
            pooled.append(job)
            return job(*args)

        own._in_pool = in_pool
        body = json.dumps(request).encode()
        assert len(body) > context.LARGEST_ON_THE_LOOP
        assert ((await Runner(own).run(step, body, "seed")).status, not pooled) == (status, stays)

    monkeypatch.setattr(context, "LOOP_SECONDS", 60)
    with_service(test)
