"""HTTP as it comes over a socket: upgrades, cut-off uploads, and callers who keep us waiting."""

import json
import socket
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import pytest

from tests.servers import serve, wait_until

ROLL = b'{"expression": "4d6", "seed": "goblin"}'
POST = b"POST /v1/rolls HTTP/1.1\r\nHost: x\r\n"
LENGTH = b"Content-Length: %d\r\n\r\n" % len(ROLL)
OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAAAAIAAAAA\r\n"


@pytest.fixture(scope="module")
def impatient():
    with serve(client_timeout=1) as running:
        yield running


def connect(api):
    return socket.create_connection(("127.0.0.1", api.port), 60)


def answer(link):
    with HTTPResponse(link) as reply:
        reply.begin()
        return reply.status, reply.read()


def read_until_closed(link):
    size = 0
    with suppress(ConnectionError):
        while chunk := link.recv(2**20):
            size += len(chunk)
    return size


@pytest.mark.parametrize(
    "pieces",
    [
        [POST + OFFER + LENGTH + ROLL],
        [POST + OFFER + LENGTH, ROLL[:9], ROLL[9:]],
        [POST + OFFER + b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n" % (len(ROLL), ROLL)],
        [POST + b"Connection: Upgrade\r\nUpgrade: websocket\r\n" + LENGTH + ROLL],
        [POST + b"Content-Length: " + b"0" * 5_000 + b"%d\r\n\r\n" % len(ROLL) + ROLL],
    ],
    ids=["h2c", "h2c in pieces", "h2c chunked", "websocket", "leading zeros"],
)
def test_a_body_arrives_whole_and_the_connection_can_be_used_again(api, pieces):
    with connect(api) as link:
        for _ in range(2):
            for piece in pieces:
                link.sendall(piece)
                api.get("/healthz")  # By now the service has read that piece.
            status, body = answer(link)
            assert (status, json.loads(body)["total"]) == (200, 17)


def test_a_cut_off_upload_does_not_run(api):
    with connect(api) as link:
        link.sendall(POST + b"X-Request-Id: cut-off\r\nContent-Length: 999\r\n\r\n" + ROLL)
        api.get("/healthz")
    [line] = wait_until(lambda: [each for each in api.log.read_text().splitlines() if "cut-off" in each])
    assert json.loads(line)["status"] == 499


def test_endless_headers_are_cut_short(api):
    with connect(api) as link, pytest.raises(ConnectionError):
        link.sendall(POST + b"X-Long: " + b"x" * 100 * 2**20)


def test_too_many_headers_are_refused(api):
    with connect(api) as link:
        link.sendall(POST + b"A: b\r\n" * 300 + LENGTH + ROLL)
        assert answer(link)[0] == 400


@pytest.mark.parametrize(
    "sent",
    [b"", POST, POST + LENGTH + ROLL[:9], POST + LENGTH + ROLL + POST],
    ids=["nothing", "half a head", "half a body", "half a second request"],
)
def test_a_caller_who_stops_sending_is_dropped(impatient, sent):
    with connect(impatient) as link:
        link.sendall(sent)
        assert bool(read_until_closed(link)) == (ROLL in sent)


def test_one_address_has_only_so_many_connections():
    with serve(connections_per_address=3) as api, ExitStack() as links:
        idle, *busy = (links.enter_context(connect(api)) for _ in range(3))
        idle.sendall(POST + LENGTH + ROLL)
        assert answer(idle)[0] == 200
        busy.append(links.enter_context(connect(api)))
        assert read_until_closed(idle) == 0
        assert read_until_closed(links.enter_context(connect(api))) == 0
        another = links.enter_context(socket.create_connection(("127.0.0.1", api.port), 60, ("127.0.0.2", 0)))
        for link in (*busy, another):
            link.sendall(POST + LENGTH + ROLL)
            assert answer(link)[0] == 200


def test_a_caller_who_never_reads_is_dropped(impatient):
    body = json.dumps({"requests": [{"path": "/v1/odds", "body": {"expression": "d10000"}}] * 20}).encode()
    head = b"POST /v1/batch HTTP/1.1\r\nHost: x\r\nX-Request-Id: unread\r\nContent-Length: %d\r\n\r\n"
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        link.settimeout(60)
        link.connect(("127.0.0.1", impatient.port))
        link.sendall(head % len(body) + body)
        wait_until(lambda: "unread" in impatient.log.read_text())
        assert read_until_closed(link) < 8 * 2**20


def test_answers_with_no_body_and_after_a_100_arrive_whole_and_in_order(api):
    with connect(api) as link:
        link.sendall(POST + b"Expect: 100-continue\r\n" + LENGTH)
        assert link.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        link.sendall(ROLL)
        assert json.loads(answer(link)[1])["total"] == 17
        for last in (b"", b"Connection: close\r\n"):
            link.sendall(b"HEAD /v1/games HTTP/1.1\r\nHost: x\r\n%b\r\n" % last)
            with HTTPResponse(link, method="HEAD") as reply:
                reply.begin()
                assert (reply.status, reply.read()) == (200, b"")
        assert read_until_closed(link) == 0
