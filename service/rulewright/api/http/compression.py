"""gzip for the answers that gain by it."""

import asyncio
import re
import zlib
from collections.abc import Mapping
from functools import partial

from rulewright.api.http.messages import Reply

SMALLEST_COMPRESSED = 1_000
_LARGEST_ON_THE_LOOP = 100_000
_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)
VARY = (b"vary", b"Accept-Encoding")
_gzip = partial(zlib.compress, level=1, wbits=31)


def accepts_gzip(headers: Mapping[bytes, bytes]) -> bool:
    return b"accept-encoding" in headers and bool(_GZIP.search(headers[b"accept-encoding"]))


async def compressed(reply: Reply) -> Reply:
    large = len(reply.body) > _LARGEST_ON_THE_LOOP
    body = await asyncio.to_thread(_gzip, reply.body) if large else _gzip(reply.body)
    return reply._replace(body=body, headers=[*reply.headers, (b"content-encoding", b"gzip")])
