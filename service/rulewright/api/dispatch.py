"""The way of every request: its route, its client, its body, its answer, its bill and its line in the log."""

import logging
import re
import secrets
from collections.abc import Mapping
from itertools import count
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulewright.api.http import cors
from rulewright.api.http.body import CallerGone, read_body
from rulewright.api.http.clients import Clients
from rulewright.api.http.compression import SMALLEST_COMPRESSED, VARY, accepts_gzip, compressed
from rulewright.api.http.messages import Reply, Request
from rulewright.api.problems import internal_error
from rulewright.api.route import Route
from rulewright.api.routing import UNKNOWN, route_for
from rulewright.api.telemetry import AccessLog
from rulewright.api.work.context import Context, Service
from rulewright.refusal import Refusal

log = logging.getLogger("rulewright")

_PLAIN_ID = re.compile(rb"[\w.-]{1,64}")
_GONE = Reply(499, b"")  # Only the log sees it. The number is nginx's.
_PIECE = 2**17


class Dispatch:
    """Answers the API itself, as plain ASGI, and passes all else on to `pages`."""

    def __init__(self, service: Service, clients: Clients, access_log: AccessLog, pages: ASGIApp) -> None:
        self._service, self._clients, self._access_log, self._pages = service, clients, access_log, pages
        self._id_prefix, self._serial = secrets.token_hex(6), count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._pages(scope, receive, send)
            return
        began, method, headers = perf_counter(), scope["method"], dict(scope["headers"])
        given_id = headers.get(b"x-request-id")
        request_id = given_id.decode() if given_id and _PLAIN_ID.fullmatch(given_id) else self._new_id()
        sent = [(b"x-content-type-options", b"nosniff"), (b"x-request-id", request_id.encode())]
        # A cache may hand any GET's answer to a browser, and a browser's own POST names its origin.
        if method != "POST" or b"origin" in headers:
            sent += cors.HEADERS
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        route = route_for(path)
        if method == "OPTIONS" and b"access-control-request-method" in headers:
            await _send(send, reply := Reply(204, b"", headers=cors.PREFLIGHT), sent)
        elif route is None:
            await self._pages(scope, receive, _adding(sent, send))
            return
        else:
            client, unauthorized = self._clients.identify((scope["client"] or ("",))[0], headers)
            context = Context(self._service, client, receive)
            try:
                request = Request(method, path, scope["query_string"], headers)
                reply = await _answer(route, request, context, receive, unauthorized, request_id)
                if len(reply.body) > SMALLEST_COMPRESSED:
                    sent.append(VARY)
                    if accepts_gzip(headers):
                        reply = await compressed(reply)
                left, seconds = context.bill.standing()
                sent += (
                    (b"ratelimit", b'"default";a=%d;w=%d;r=%d;t=%d' % (left, seconds, left, seconds)),
                    (
                        b"ratelimit-policy",
                        b'"default";q=%d;w=%d' % (client.quota.amount, client.quota.seconds),
                    ),
                )
                await _send(send, reply, sent)
            finally:
                context.release()
        self._access_log.note(
            request_id, method, (route or UNKNOWN).name, reply.status, perf_counter() - began
        )

    def _new_id(self) -> str:
        return f"{self._id_prefix}-{next(self._serial)}"


async def _answer(
    route: Route,
    request: Request,
    context: Context,
    receive: Receive,
    unauthorized: Refusal | None,
    request_id: str,
) -> Reply:
    headers = request.headers
    try:
        if unauthorized:
            raise unauthorized
        context.bill.check(1)
        if route.methods and request.method not in route.methods:
            reply = _wrong_method(route, headers)
        else:
            request.body = await read_body(receive, headers, context.hold)
            reply = await route.handle(request, context)
    except Refusal as refusal:
        reply = route.refuse(refusal, headers)
    except CallerGone:
        reply = _GONE
    except Exception:
        log.exception("A request failed.", extra={"request_id": request_id})
        reply = route.refuse(internal_error(), headers)
    try:
        await context.bill.settle()  # A failed request is charged too.
    except Refusal as refusal:
        reply = route.refuse(refusal, headers)
    return reply


def _wrong_method(route: Route, headers: Mapping[bytes, bytes]) -> Reply:
    allowed = ", ".join(route.methods)
    reply = route.refuse(Refusal("method_not_allowed", f"This path takes {allowed}."), headers)
    return reply._replace(headers=[(b"allow", allowed.encode())])


async def _send(send: Send, reply: Reply, headers: list[tuple[bytes, bytes]]) -> None:
    body = reply.body
    headers += reply.headers
    if body:
        headers += ((b"content-type", reply.media_type), (b"content-length", b"%d" % len(body)))
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    if len(body) > _PIECE:
        # Each piece waits for the caller to take the last, so an unread answer counts as its client's.
        for start in range(0, len(body), _PIECE):
            await send(
                {"type": "http.response.body", "body": body[start : start + _PIECE], "more_body": True}
            )
        body = b""
    await send({"type": "http.response.body", "body": body})


def _adding(headers: list[tuple[bytes, bytes]], send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *headers]
        await send(message)

    return send_with_headers
