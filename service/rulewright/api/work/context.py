"""One request's share of the worker: its time on the event loop, its time in the pool, and its memory."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic
from typing import Any, TypeVar

from cachetools import LRUCache

from rulewright.api.http.body import CallerGone
from rulewright.api.work.bill import Bill
from rulewright.api.work.meter import Meter, OverBudget
from rulewright.api.work.perform import Outcome
from rulewright.api.work.pool import Pool, busy
from rulewright.refusal import Refusal
from rulewright.store import Client, Store

T = TypeVar("T")

LOOP_SECONDS = 0.01
"""The CPU time that a job may take on the event loop, and that a client may take before others have a go."""
MOST_SECONDS = 50
"""The CPU time that a whole request may take: above the longest simulation, and below nginx's wait."""
LARGEST_ON_THE_LOOP = 64_000
"""The meter cannot stop compiled code, such as the JSON parser, so what that is given must be small."""
MOST_HELD = 12 * 2**20
"""The bytes of bodies and answers that a client's other requests may hold, before one more is refused."""
_TRIFLING_SECONDS = 0.001
_REST = 0.001


@dataclass(slots=True)
class Load:
    """What one client's requests are asking of this worker."""

    held: int = 0
    turn: float = 0
    turn_ended: float = 0


class Service:
    """What all requests share."""

    def __init__(self, store: Store, pool: Pool) -> None:
        self.store, self.pool, self.meter = store, pool, Meter()
        self.cache: LRUCache[bytes, Outcome] = LRUCache(8 * 2**20, lambda outcome: len(outcome.body) + 500)
        self.load_of: Callable[[str], Load] = lru_cache(maxsize=4096)(lambda client: Load())
        self.latest: Load | None = None
        self.shared_until = 0.0
        """For how long to count on there being more than one client."""


class Context:
    def __init__(self, service: Service, client: Client, hang_up: Callable[[], Awaitable[Any]]) -> None:
        """`hang_up` waits until the caller has gone."""
        self.service, self.client, self.bill = service, client, Bill(service.store, client)
        self._hang_up, self._load, self._held = hang_up, service.load_of(client.id), 0
        if service.latest is not self._load:
            service.latest, service.shared_until = self._load, monotonic() + 1

    def hold(self, size: int) -> None:
        """Counts bytes that stay in memory until the answer has been sent."""
        if self._load.held - self._held > MOST_HELD:
            raise busy("Too many of your large requests are under way. Try again once they are answered.")
        self._held += size
        self._load.held += size

    def release(self) -> None:
        self._load.held -= self._held
        self._held = 0

    async def compute(self, size: int, job: Callable[..., T], *args: Any) -> T:
        """Runs a pure job on `size` bytes of input: on the loop, or in the pool if it proves too slow."""
        if size <= LARGEST_ON_THE_LOOP:
            load = self._load
            if load.turn_ended:
                await self._rest()
            reading = self.service.meter.run(LOOP_SECONDS, job, *args)
            self.bill.seconds += reading.seconds
            if self.bill.seconds > _TRIFLING_SECONDS:
                load.turn += reading.seconds
                if load.turn > LOOP_SECONDS:
                    load.turn, load.turn_ended = 0, monotonic()
            if not isinstance(reading.error, OverBudget):
                return reading.result()
        return await self._in_pool(job, *args)

    async def _rest(self) -> None:
        """Another's request needs several ticks of the loop. If there is none, a few ticks show that."""
        while True:
            now = monotonic()
            pause = _REST if now < self.service.shared_until else 0
            if now > self._load.turn_ended + (pause or _REST / 10):
                self._load.turn_ended = 0
                return
            await asyncio.sleep(pause)

    async def _in_pool(self, job: Callable[..., T], *args: Any) -> T:
        await self.bill.settle()
        gone = asyncio.ensure_future(self._hang_up())
        try:
            async with self.service.pool.process_for(self.client.id) as process:
                # Time is charged afterwards, so what was admitted together must not all run on credit.
                self.bill.check(0)
                budget = MOST_SECONDS - self.bill.seconds
                if budget > 0 and not gone.done():
                    reading = await process.run(budget, gone, job, *args)
                    self.bill.seconds += reading.seconds
                    if not isinstance(reading.error, OverBudget):
                        return reading.result()
            if gone.done():
                raise CallerGone
            raise Refusal("too_large", f"One request may take {MOST_SECONDS} seconds of work. Ask for less.")
        finally:
            gone.cancel()
