"""Sends an answer's head with its body. Uvicorn writes them apart, which takes two system calls."""

import asyncio

_GO_ON = b"HTTP/1.1 100 "


class Writer:
    """Stands in for a connection's transport, while one answer after another is written."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self.is_closing = transport, transport.is_closing
        self._head: bytes | None = None
        """None until this answer's has come, and empty once it has gone."""

    def write(self, data: bytes) -> None:
        if self._head:
            self._transport.writelines((self._head, data))
            self._head = b""
        elif self._head is None and not data.startswith(_GO_ON):
            self._head = data
        else:
            self._transport.write(data)

    def end_answer(self) -> None:
        if self._head:  # One to HEAD has no body.
            self._transport.write(self._head)
        self._head = None

    def close(self) -> None:
        self.end_answer()
        self._transport.close()
