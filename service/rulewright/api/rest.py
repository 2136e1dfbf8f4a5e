"""The REST routes, made from the operations table."""

from collections.abc import Iterator
from functools import cache, partial
from hashlib import sha256

from rulewright.api import problems
from rulewright.api.http.messages import JSON, Headers, Reply, Request
from rulewright.api.route import Route
from rulewright.api.work import idempotency
from rulewright.api.work.context import Context
from rulewright.api.work.perform import Outcome, fixed_answer
from rulewright.api.work.runner import Runner, keep
from rulewright.dice.roller import new_seed
from rulewright.operations import OPERATIONS, Operation

READING = ("GET", "HEAD")
_HIT = ((b"cache-status", b"rulewright; hit"),)
_STORED = ((b"cache-status", b"rulewright; fwd=miss; stored"),)
_NOT_STORED = ((b"cache-status", b"rulewright; fwd=bypass"),)


def _reply(outcome: Outcome, headers: Headers = ()) -> Reply:
    if outcome.status == 200:
        return Reply(200, outcome.body, JSON, headers)
    return Reply(
        outcome.status, outcome.body, problems.MEDIA_TYPE, [(b"retry-after", b"1")] * (outcome.status == 503)
    )


def _etag(body: bytes) -> bytes:
    return b'"%s"' % sha256(body).hexdigest()[:32].encode()


_fixed_etag = cache(_etag)


def _unless_known(request: Request, body: bytes, etag: bytes) -> Reply:
    # Weak, since it stands for the plain and the compressed answer alike.
    headers = ((b"etag", b"W/" + etag), (b"cache-control", b"no-cache"))
    known = request.headers.get(b"if-none-match", b"")
    return (
        Reply(304, b"", JSON, headers) if etag in known or known == b"*" else Reply(200, body, JSON, headers)
    )


def _id(request: Request) -> str:
    return request.path.removesuffix("/").rpartition("/")[2]


async def _get(operation: Operation, request: Request, context: Context) -> Reply:
    body = fixed_answer(operation.path)
    context.hold(len(body))
    return _unless_known(request, body, _fixed_etag(body))


async def _get_one(operation: Operation, request: Request, context: Context) -> Reply:
    outcome = await Runner(context).run(operation, _id(request).encode(), "")
    if outcome.status != 200:
        return _reply(outcome)
    return _unless_known(request, outcome.body, _etag(outcome.body))


async def _post(operation: Operation, request: Request, context: Context) -> Reply:
    body, key = request.body, request.headers.get(idempotency.HEADER)
    if key is not None and operation.draws_dice:

        async def attempt(runner: Runner) -> list[Outcome]:
            return [await runner.run(operation, body, runner.next_seed())]

        asked = await context.compute(len(body), idempotency.fingerprint_of_body, body)
        [outcome], receipt = await idempotency.once(context, key, operation.path, asked, attempt)
    else:
        outcome = await Runner(context).run(operation, body, new_seed() if operation.draws_dice else "")
        if outcome.records:
            [outcome], receipt = await keep(context, [outcome])
    if not outcome.records:
        return _reply(outcome)
    had_all = receipt.found and all(receipt.found)
    return _reply(outcome, _HIT if had_all else _STORED if receipt.written else _NOT_STORED)


async def _fetch(operation: Operation, request: Request, context: Context) -> Reply:
    return _reply(await Runner(context).fetch(operation, _id(request)), _HIT)


def routes_of(operation: Operation) -> Iterator[Route]:
    if operation.handler.request:
        yield Route(operation.path, ("POST",), partial(_post, operation))
    else:
        yield Route(operation.path, READING, partial(_get_one if operation.takes_id else _get, operation))
    if operation.recorded:
        yield Route(operation.path + "/{id}", READING, partial(_fetch, operation))


ROUTES = [route for each in OPERATIONS for route in routes_of(each)]
