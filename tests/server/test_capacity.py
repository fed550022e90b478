"""Tests a real server under Windows's limit of 512 sockets."""

import re
import socket
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support import capped
from tests.support.server import Server, Visitor, until
from tourney.cli.commands.serve import raise_open_file_limit
from tourney.web.sockets import CLOSE_SERVER_FULL

PHONES = 380


@pytest.fixture
def server(tmp_path):
    raise_open_file_limit()
    with Server(tmp_path, "--demo", command=capped.COMMAND) as server:
        yield server
        assert server.process.poll() is None
    assert "Traceback" not in server.output


def leave_idle(server, held):
    """Fetch one file and keep the connection open, as a browser does with up to six."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    held.callback(connection.close)
    connection.request("GET", "/static/art/favicon.svg")
    assert b"<svg" in connection.getresponse().read()


def watch(server, path, held):
    screen = held.enter_context(connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None))
    assert "revision" in screen.recv(60)
    return screen


def test_idle_and_silent_connections_make_way_for_new_ones(server):
    with ExitStack() as held:
        board = watch(server, urlsplit(server.printed("Board")).path + "pulse/", held)
        for _ in range(400):
            held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        for _ in range(600):
            leave_idle(server, held)
        assert board.ping().wait(20), "A live screen was taken for idle."


@pytest.mark.slow
def test_the_stated_number_of_phones_fit_and_the_next_waits_while_the_dm_plays_on(server):
    assert f"can serve {PHONES} phones" in server.output
    dm, page = Visitor(server), Visitor(server).get(server.printed("Players"))[1]
    pulse = re.search(r"/board/\w+/pulse/", page)[0]
    dm.get(server.printed("Console"))
    with ExitStack() as held:
        phones = []
        for _ in range(PHONES):
            for _ in range(6):
                leave_idle(server, held)
            phones.append(watch(server, pulse, held))
        with pytest.raises(ConnectionClosed) as refusal:
            watch(server, pulse, held)
        assert refusal.value.rcvd.code == CLOSE_SERVER_FULL
        assert Visitor(server).get(server.printed("Players"))[0] == 200

        page = dm.get("/console/1/table/")[1]
        assert "Tourney is full" in page
        watch(server, re.search(r"/board/\w+/pulse/", page)[0], held)
        assert dm.post("/console/1/board/scene/", scene="parade")[0] == 204
        assert all(phone.ping().wait(20) for phone in phones)

        for phone in phones[:2]:
            phone.close()
        until(lambda: "Tourney is full" not in dm.get("/console/1/table/")[1])
        watch(server, pulse, held)
