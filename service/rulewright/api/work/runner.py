"""Runs a request's operations within the limits that they share, and keeps and fetches their records."""

import re
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256, shake_256

from rulewright.api.telemetry import UNSTORED
from rulewright.api.work import records
from rulewright.api.work.context import LARGEST_ON_THE_LOOP, Context
from rulewright.api.work.perform import NeedsRecord, Outcome, perform, perform_each, refused
from rulewright.dice.roller import MOST_DICE, new_seed
from rulewright.engine.long_lists import size_without_lists
from rulewright.operations import Operation
from rulewright.refusal import Refusal
from rulewright.store import Receipt

MOST_ITEMS = 100
LARGEST_ANSWER = 8 * 2**20
# Going to the pool would double a step's time. Segments of this size are read once, well within the budget.
_LARGEST_WITH_A_MAP = 160_000
_ID = re.compile(r"[0-9a-f]{32}")


def store_refusal(receipt: Receipt) -> Refusal:
    """Why the store did not do what a request needs of it."""
    if receipt.wait:
        detail = "The store is filling, and you hold as much as is left of it. Nothing more of yours fits."
        return Refusal("store_unavailable", detail, retry_after=receipt.wait)
    return Refusal("store_unavailable", "This request needs the store, which is away or full.", retry_after=1)


class Runner:
    """One attempt at a request. The same `seed` gives each of its operations the same dice again."""

    def __init__(self, context: Context, seed: str | None = None) -> None:
        self.context = context
        self._seed, self._seeds_used = seed, 0
        self._dice_left, self._bytes_left = MOST_DICE, LARGEST_ANSWER

    def next_seed(self) -> str:
        """For the next item, whether or not it draws dice."""
        if self._seed is None:
            return new_seed()
        self._seeds_used += 1
        return shake_256(self._seed.encode()).digest(16 * self._seeds_used)[-16:].hex()

    async def run(self, operation: Operation, body: bytes, seed: str, first: str = "") -> Outcome:
        """One operation's answer. Its ids are not good until `keep` has stored them."""
        context = self.context
        if self._bytes_left < 0:
            return refused(Refusal("too_large", f"One request's answers may take {LARGEST_ANSWER:,} bytes."))
        key = sha256(operation.path.encode() + body).digest() if operation.cached else None
        outcome = context.service.cache.get(key) if key else None
        if outcome is None:
            try:
                outcome = await self._perform(operation, body, seed, first)
            except Refusal as refusal:
                # A retry must get the first answer, so what is only for now fails a keyed request whole.
                if refusal.status in (429, 503) and (self._seed or context.bill.items == 1):
                    raise
                outcome = refused(refusal)
            if key and outcome.status == 200 and len(outcome.body) < LARGEST_ANSWER // 2:
                context.service.cache[key] = outcome
        self._count(len(outcome.body), outcome.extra_cost, outcome.dice)
        return outcome

    async def run_together(self, operation: Operation, bodies: list[bytes]) -> list[Outcome]:
        """As `run` for each, but metered as one job. It is for work that is light, and needs no record."""
        asked = [(body, self.next_seed()) for body in bodies]
        outcomes: list[Outcome] = []
        with suppress(Refusal):  # Each then meets it alone.
            outcomes = await self.context.compute(
                sum(map(len, bodies)), perform_each, operation.path, asked, self._dice_left, self._bytes_left
            )
        if outcomes:
            _, answers, costs, dice, _ = zip(*outcomes, strict=True)
            self._count(sum(map(len, answers)), sum(costs), sum(dice))
        return outcomes + [await self.run(operation, body, seed) for body, seed in asked[len(outcomes) :]]

    def _count(self, size: int, extra_cost: int, dice: int) -> None:
        self.context.hold(size)
        self.context.bill.unpaid_extra += extra_cost
        self._dice_left -= dice
        self._bytes_left -= size

    async def fetch(self, operation: Operation, id: str) -> Outcome:
        """An earlier roll or check, made again from its record."""
        try:
            seed, inputs, first = records.read(await self._record(operation, id))
        except Refusal as refusal:
            if refusal.status == 429:
                raise
            return refused(refusal)
        return (await self.run(operation, inputs, seed, first))._replace(records=())

    async def _perform(self, operation: Operation, body: bytes, seed: str, first: str) -> Outcome:
        size = len(body) + len(first)
        if LARGEST_ON_THE_LOOP < size <= _LARGEST_WITH_A_MAP and operation.takes_state:
            size = await self.context.compute(0, size_without_lists, body)
        try:
            return await self.context.compute(
                size, perform, operation.path, body, seed, self._dice_left, first
            )
        except NeedsRecord as needed:
            id = needed.args[0]
        first = await self._record(operation, id)
        return await self._perform(operation, body, await self._seed_after(operation, first), first)

    async def _record(self, operation: Operation, id: str) -> str:
        id = id[:100].strip().lower()
        if _ID.fullmatch(id):
            receipt = await self.context.bill.settle({f"rw:roll:{id}": ""})
            if receipt.found is None:
                raise store_refusal(receipt)
            # Another id means that it was another operation's, or that the game's rules have changed since.
            if records.id_of(operation, receipt.found[0]) == id:
                return receipt.found[0]
        raise Refusal("not_found", "Nothing has that id here. It may have expired.")

    async def _seed_after(self, operation: Operation, first: str) -> str:
        """The seed of all that continues a check: drawn once, so that asking again gives no second try."""
        seed = new_seed()
        receipt = await self.context.bill.settle({f"rw:then:{records.id_of(operation, first)}": seed})
        if receipt.found is None or not (receipt.found[0] or receipt.written):
            raise store_refusal(receipt)
        return receipt.found[0] or seed


def to_store(outcomes: list[Outcome]) -> Mapping[str, str]:
    return {f"rw:roll:{record.id}": record.text for each in outcomes for record in each.records}


async def keep(context: Context, outcomes: list[Outcome]) -> tuple[list[Outcome], Receipt]:
    """Stores the records of these, and takes away the ids of those that the store does not have."""
    wanted = to_store(outcomes)
    receipt = await context.bill.settle(wanted)
    if receipt.written or not wanted:
        return outcomes, receipt
    had = {key for key, found in zip(wanted, receipt.found or (), strict=False) if found}
    UNSTORED.inc(len(wanted) - len(had))
    kept = []
    for each in outcomes:
        if lost := [record.place for record in each.records if f"rw:roll:{record.id}" not in had]:
            each = each._replace(
                body=await context.compute(len(each.body), records.without_ids, each.body, lost)
            )
        kept.append(each)
    return kept, receipt
