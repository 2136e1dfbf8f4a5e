"""Rate limits and small records, in Redis or in this process."""

import logging
import math
from collections.abc import Mapping
from itertools import compress
from time import monotonic

from rulewright.store.exchanges import Client, Condition, Exchange, Receipt
from rulewright.store.limits import Window, Windows
from rulewright.store.local import LocalRecords
from rulewright.store.redis_client import RedisClient

__all__ = ["Client", "Condition", "Receipt", "Store"]

DEFAULT_CAPACITY = 16 * 2**30
_BYTES_PER_KEY = 150
# Redis is told what a client has stored in steps of this size, so most clients cost it no further key.
_BYTES_PER_REPORT = 16_000

log = logging.getLogger("rulewright.store")


class Store:
    """Each process counts for itself as well as in Redis, so a limit holds whatever becomes of Redis.

    Nothing is dropped before its time. Instead a client may add to what it has stored only while that is less
    than the room left. So whoever stores most is the first to be refused, and room remains for others.
    """

    def __init__(
        self, redis_url: str | None, ttl: int, timeout: float, capacity: int = DEFAULT_CAPACITY
    ) -> None:
        self._ttl = ttl
        self._requests, self._stored = Windows(), Windows()
        self._records = (
            RedisClient(redis_url, ttl, timeout, capacity) if redis_url else LocalRecords(ttl, capacity)
        )

    @property
    def condition(self) -> Condition:
        return self._records.condition

    @property
    def room(self) -> int:
        """The bytes that are left."""
        return max(0, self._records.room)

    async def open(self) -> None:
        await self._records.open()

    async def close(self) -> None:
        await self._records.close()

    def window(self, client: Client) -> Window:
        """What the client is known to have spent, without asking Redis."""
        return self._requests.of(client.id, client.quota.seconds)

    async def exchange(self, client: Client, items: int, extra: int, records: Mapping[str, str]) -> Receipt:
        """Charges a client and swaps records.

        The client is admitted if its quota has room for `items`; `extra` is then charged whether it fits or
        not. A key keeps the first value that it is given, and its life starts again. "" only reads.
        """
        window = self._requests.of(client.id, client.quota.seconds)
        if items and window.used + items > client.quota.amount:
            return Receipt(False, None)
        window.used += items + extra
        if not any(records.values()):
            return await self._swap(Exchange(client, items, extra, None, records), window, None)

        sizes = [_BYTES_PER_KEY + len(value.encode()) if value else 0 for value in records.values()]
        stored = self._stored.of(client.id, self._ttl)
        report = stored.unreported if stored.unreported >= _BYTES_PER_REPORT else 0
        stored.unreported -= report
        size = sum(sizes)
        if stored.used + size > self._records.room:
            reads = dict.fromkeys(records, "")
            receipt = await self._swap(Exchange(client, items, extra, report, reads), window, stored)
            return receipt._replace(written=False, wait=self._wait(stored))
        stored.used += size  # Counted at once, for the exchanges that begin before this one ends.
        receipt = await self._swap(Exchange(client, items, extra, report, records), window, stored)
        new = size - sum(compress(sizes, receipt.found)) if receipt.written and receipt.found else 0
        stored.used -= size - new
        stored.unreported += new
        self._records.room -= new
        return receipt

    async def _swap(self, exchange: Exchange, window: Window, stored: Window | None) -> Receipt:
        if isinstance(self._records, LocalRecords):
            return self._records.swap(exchange.records)
        reply = await self._records.ask(exchange)
        if reply is None:
            return Receipt(True, None)
        if not reply.admitted:
            window.used -= exchange.items + exchange.extra
        window.catch_up(reply.used, reply.used_milliseconds)
        if stored:
            stored.catch_up(reply.stored, reply.stored_milliseconds)
        return Receipt(reply.admitted, list(reply.found), reply.written)

    def _wait(self, stored: Window) -> int:
        if self._records.room <= 0:
            return 0  # It is full for everyone, and there is no telling for how long.
        if not stored.logged:
            stored.logged = True
            log.warning("A client has stored as much as the store has left, and gets no more ids for now.")
        return math.ceil(stored.ends - monotonic())
