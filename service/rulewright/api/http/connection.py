"""Uvicorn's HTTP/1.1, with timeouts, bounds on what a caller holds, and a way of declining an upgrade."""

import asyncio
from collections.abc import Callable
from typing import Any, ClassVar

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from rulewright.api.http.writer import Writer

LARGEST_HEAD = 2**16
MOST_HEADERS = 200
MOST_PIPELINED = 256
LEAST_PROGRESS = 16_000
"""The bytes that a slow sender must add within each timeout."""


class Connection(HttpToolsProtocol):
    timeout: ClassVar[float]
    """Seconds for which a caller may keep us waiting, for its request or to take its answer."""
    most_per_address: ClassVar[int]
    address_of: ClassVar[Callable[[str], str | None]]
    _by_address: ClassVar[dict[str, dict["Connection", None]]] = {}

    _address: str | None = None
    _sending = _in_head = _offers_upgrade = False
    _head_size = _progress = 0
    _read_timer: asyncio.TimerHandle | None = None
    _write_timer: asyncio.TimerHandle | None = None

    @classmethod
    def configure(
        cls, timeout: float, most_per_address: int, address_of: Callable[[str], str | None]
    ) -> None:
        """Uvicorn makes each connection itself, and passes it no settings of ours."""
        cls.timeout, cls.most_per_address, cls.address_of = timeout, most_per_address, address_of

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._writer: Any = Writer(transport)
        self._read_timer = self.loop.call_later(self.timeout, transport.abort)
        self._address = self.client and Connection.address_of(self.client[0])
        if self._address:
            others = self._by_address.setdefault(self._address, {})
            others[self] = None
            if len(others) > self.most_per_address:  # The oldest idle one makes way, or else this one.
                dropped = next((each for each in others if each.timeout_keep_alive_task), self)
                dropped._leave()
                dropped.transport.abort()

    def _leave(self) -> None:
        if self._address:
            del self._by_address[self._address][self]
            if not self._by_address[self._address]:
                del self._by_address[self._address]
            self._address = None

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._leave()
        for timer in (self._read_timer, self._write_timer):
            if timer:
                timer.cancel()

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            self._feed(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            self.send_400_response("That is not an HTTP/1.1 request, or too many were sent at once.")
            return
        if self._in_head:
            self._head_size += len(data)
        if self._head_is_too_large(len(data)):
            self.send_400_response("The request's URL and headers are too long.")
        if self._sending or not self.cycle or self.cycle.response_complete:
            self._wait_for_more(len(data))

    def _head_is_too_large(self, received: int) -> bool:
        if len(self.headers or ()) > MOST_HEADERS:
            return True
        if self._in_head:  # Behind a request that is under way, a read may hold the end of that one too.
            is_alone = not self.cycle or self.cycle.response_complete
            return self._head_size > LARGEST_HEAD * (1 if is_alone else 5)
        return (
            received > LARGEST_HEAD and sum(len(b"".join(each)) for each in self.headers or ()) > LARGEST_HEAD
        )

    def _feed(self, data: bytes) -> None:
        while True:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as upgrade:
                if not self._offers_upgrade:
                    raise
                # The parser takes all that follows for the new protocol. So read it again without the offer.
                line = b"%s %s HTTP/1.1\r\n" % (self.parser.get_method(), self.url)
                headers = [b"%s: %s\r\n" % each for each in self.headers if each[0] != b"upgrade"]
                data = b"".join([line, *headers, b"\r\n", data[upgrade.args[0] :]])
                self._offers_upgrade = False
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)

    def _wait_for_more(self, received: int) -> None:
        self._progress += received
        if self._read_timer is None or (self._sending and self._progress >= LEAST_PROGRESS):
            if self._read_timer:
                self._read_timer.cancel()
            self._read_timer, self._progress = self.loop.call_later(self.timeout, self.transport.abort), 0

    def on_message_begin(self) -> None:
        if len(self.pipeline) > MOST_PIPELINED or len(self.headers or ()) > MOST_HEADERS:
            raise httptools.HttpParserError
        super().on_message_begin()
        self._sending = self._in_head = True

    def on_headers_complete(self) -> None:
        self._in_head, self._head_size = False, 0
        self._offers_upgrade = self.parser.should_upgrade() and self.parser.get_method() != b"CONNECT"
        if not self._offers_upgrade:
            super().on_headers_complete()
            self.cycle.transport = self._writer

    def on_message_complete(self) -> None:
        if not self._offers_upgrade:
            self._sending = False
            if self._read_timer:
                self._read_timer.cancel()
                self._read_timer = None
            super().on_message_complete()

    def on_response_complete(self) -> None:
        self._writer.end_answer()
        if self.cycle.response_complete:  # An idle connection must not hold on to its last request.
            self.cycle.body.clear()
            self.cycle.scope["headers"] = ()
            if not self._in_head:
                self.url, self.headers = b"", []
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._write_timer = self.loop.call_later(self.timeout, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._write_timer:
            self._write_timer.cancel()
