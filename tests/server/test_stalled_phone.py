"""Tests that a screen that stops reading delays nobody, and that its buffer is bounded."""

import socket
import sys
from itertools import cycle
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

from tests.hosted.cluster import wait_for_frame
from tests.support.server import Server, Visitor
from tests.support.services import storage

MOST_BYTES = 2_000_000


def stalled(server, path):
    phone = socket.socket()
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    phone.connect(("127.0.0.1", server.port))
    phone.sendall(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
        "\r\n".encode()
    )
    assert phone.recv(12) == b"HTTP/1.1 101"
    return phone


@pytest.mark.storage
@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a reset only to a reader.")
def test_the_others_get_every_frame_and_a_stalled_screen_is_disconnected(tmp_path):
    with storage() as env, Server(tmp_path, "--demo", env=env) as server:
        dm, path = Visitor(server), urlsplit(server.printed("Board")).path + "live/"
        dm.get(server.printed("Console"))
        address, scenes, sent = f"ws://127.0.0.1:{server.port}{path}", cycle(["parade", "gate"]), 0
        with stalled(server, path) as phone, connect(address, proxy=None) as board:
            while not phone.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                assert sent < MOST_BYTES, "The server is still keeping frames for it."
                scene = next(scenes)
                assert dm.post("/console/1/board/scene/", scene=scene)[0] == 204
                sent += len(wait_for_frame(board, f"scene-{scene}")["content"])
            assert board.ping().wait(20), "The server does not hear a screen that is well."
            assert sent > 100_000, "It was hung up on for something else."
            dm.post("/console/1/board/scene/", scene="curtain")
            wait_for_frame(board, "scene-curtain")
        with connect(address, proxy=None) as woken:
            wait_for_frame(woken, "scene-curtain")
    assert "Traceback" not in server.output
