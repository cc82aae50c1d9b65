import json
import sys
import time
import zlib
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from benchmarks.harness.server import ROOT
from benchmarks.harness.visitor import Visitor

LIMIT = 64 * 1024
# Macs get an Autobahn that cannot bound what a message inflates to.
COMPRESSES = sys.platform != "darwin"


@pytest.fixture(scope="module")
def visitor(new_server):
    command = [sys.executable, "-m", "tests.site.echo_site"]
    with new_server(command=command, env={"PYTHONPATH": str(ROOT)}) as server:
        visitor = Visitor(server)
        visitor.sign_up("리신")
        yield visitor


def ask(socket, message="?"):
    socket.send(message)
    return json.loads(socket.recv(timeout=30))


def test_a_socket_knows_its_player(visitor):
    with visitor.socket("/echo/") as socket:
        assert ask(socket)["user"] == "리신"


def test_consumers_keep_their_database_connection_across_http_requests(visitor):
    with visitor.socket("/echo/") as socket:
        ask(socket)
        visitor.get("/account/")

        assert ask(socket)["reused"]


def test_a_slow_reader_gets_everything_in_order(visitor):
    with visitor.socket("/echo/") as socket:
        socket.send("flood")
        time.sleep(0.5)  # 20 MB overflow the system's buffers meanwhile.

        assert all(socket.recv(timeout=30) == f"{number:05}" * 20_000 for number in range(200))


def test_a_page_on_another_port_cannot_open_a_socket(visitor):
    with pytest.raises(InvalidStatus, match="403"):
        visitor.socket("/echo/", origin="http://127.0.0.1:1")


def test_a_message_over_the_limit_closes_the_socket(visitor):
    with visitor.socket("/echo/", compression=None) as socket:
        assert ask(socket, "x" * LIMIT)["text"] == "x" * LIMIT
        with pytest.raises(ConnectionClosed):
            ask(socket, "x" * (LIMIT + 1))


def frame(payload, first=0x81):
    """As a client sends it, masked."""
    masked = bytearray(Frame(Opcode.TEXT, payload).serialize(mask=True))
    masked[0] = first
    return bytes(masked)


def deflated(data):
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH))[:-4]


@pytest.mark.parametrize("compression", ["deflate", None])
def test_a_text_arrives_whole_at_any_length_and_in_any_script(visitor, compression):
    with visitor.socket("/echo/", compression=compression) as socket:
        assert bool(socket.protocol.extensions) == bool(compression and COMPRESSES)
        for size in (1, 3, 4, 125, 126, 127, 999, 1000, 20_000):
            for text in (Random(size).randbytes(size).hex()[:size], "리" * size):
                assert ask(socket, text)["text"] == text


def test_frames_may_come_together_in_pieces_and_as_fragments(visitor):
    pieces = frame(b"cut"), frame(b"frag", first=0x01), frame(b"ment", first=0x80)
    with visitor.socket("/echo/") as socket:
        # The third packet would be a whole frame, were it not the inside of another.
        inner = frame(b"x")
        outer = bytes([0x82, 0x80 + len(inner), 0, 0, 0, 0])
        for packet in (frame(b"a") + frame(b"b"), pieces[0][:1], pieces[0][1:], *pieces[1:], outer, inner):
            socket.socket.sendall(packet)
            time.sleep(0.02)

        heard = [json.loads(socket.recv(timeout=30))["text"] for _ in range(5)]
        assert heard == ["a", "b", "cut", "fragment", None]


@pytest.mark.parametrize(
    ("packet", "code"),
    [
        (frame(b"\xff\xfe"), 1007),
        (frame(b"\xff" * 9, first=0xC1), 1007 if COMPRESSES else 1002),
        (frame(deflated(b"x" * 10_000_000), first=0xC1), 1009 if COMPRESSES else 1002),
        (b"\x81\x01x", 1002),
    ],
    ids=["not UTF-8", "not deflated", "huge once inflated", "not masked"],
)
def test_a_faulty_frame_closes_the_socket_with_its_cause(visitor, packet, code):
    with visitor.socket("/echo/") as socket:
        socket.socket.sendall(packet)

        with pytest.raises(ConnectionClosed, match=f"received {code}"):
            socket.recv(timeout=30)
