"""Tests a real server, started as a DM starts it."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.server import Server, Visitor, tourney
from tests.support.services import storage

PHONES = 20


@pytest.fixture(scope="module", params=[pytest.param("real", marks=pytest.mark.storage)])
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data") / "new" / "folder"
    with storage() as env, Server(data, "--demo", env=env) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def dm(server):
    dm = Visitor(server)
    dm.get(server.printed("Console"))
    return dm


def socket_to(server, ending="live/", **options):
    return connect(server.printed("Board").replace("http", "ws") + ending, proxy=None, **options)


def failure(*flags):
    done = tourney("--host", "127.0.0.1", "--no-browser", *flags)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    return done.stderr


def test_it_prints_addresses_that_work(server, dm):
    guest = Visitor(server)
    assert dm.path == "/console/1/"
    assert "Which knight is yours?" in guest.get(server.printed("Players"))[1]
    assert json.loads(guest.get(server.printed("Board") + "results.json")[1])["format"] == 1
    assert guest.get("/healthz")[0] == 200
    assert "█" in server.output


def test_being_on_localhost_proves_nothing(server):
    assert Visitor(server).get("/", **{"HX-Request": "true"})[0] == 403


def test_a_foreign_host_name_is_refused(server):
    assert Visitor(server).get("/healthz", Host="elsewhere.example")[0] == 400


@pytest.mark.parametrize(
    ("ending", "origin"), [("live/", "http://elsewhere.example"), ("nowhere/", None)]
)
def test_a_socket_from_another_site_or_to_nowhere_is_refused(server, ending, origin):
    with pytest.raises(InvalidStatus, match="403"):
        socket_to(server, ending, origin=origin)


def test_a_socket_gets_a_snapshot_then_each_change_and_takes_no_orders(server, dm):
    with socket_to(server) as board, socket_to(server, "pulse/") as pulse:
        snapshot = json.loads(board.recv(20))
        assert json.loads(pulse.recv(20)).keys() == {"revision"}
        board.send('{"scene": "parade"}')
        dm.post("/console/1/board/scene/", scene="curtain")
        while "content" not in (frame := json.loads(board.recv(20))):
            pass
    # The server is shared, and a curtain that stayed down would make the next test's phones wait.
    dm.post("/console/1/board/scene/", scene="follow")
    assert "scene-gate" in snapshot["content"]
    assert "scene-curtain" in frame["content"]
    assert frame["revision"] > snapshot["revision"]


@pytest.mark.slow
def test_twenty_phones_posting_at_once_meet_no_locked_database(server, dm):
    _, page = dm.get("/console/1/knights/new/")
    sheet = dict(re.findall(r'<input type="text" name="(\w+)" value="([^"]*)"', page))
    sheet |= {"class": "fighter", "armour": "chain", "lance": "heavy", "horse": "heavy"}
    sheet |= {"about-rank": "knight", "about-barding": "none", "about-weapon": "mace"}
    for number in range(PHONES):
        dm.post(
            "/console/1/knights/new/", name=f"Rider {number}", is_player="on", enter="on", **sheet
        )
    join = server.printed("Players")
    knights = re.findall(r"knights/(\d+)/take/", Visitor(server).get(join)[1])[-PHONES:]

    def play(place):
        phone, me, foe = Visitor(server), knights[place], knights[(place + 1) % PHONES]
        statuses = [phone.get(join)[0], phone.post(f"{join}knights/{me}/take/")[0]]
        for _ in range(3):
            statuses.append(
                phone.post(f"{join}knights/{me}/shields/{foe}/touch/", lances="blunt")[0]
            )
            [challenge] = re.findall(r"challenges/(\d+)/withdraw/", phone.get(join)[1])
            statuses.append(phone.post(f"{join}challenges/{challenge}/withdraw/")[0])
        return statuses

    with ThreadPoolExecutor(PHONES) as pool:
        assert list(pool.map(play, range(PHONES))) == [[200] + [204] * 7] * PHONES


def test_a_busy_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        assert f"Port {port} is already in use" in failure("--port", port, "--data", tmp_path)


def test_an_unwritable_data_folder_gets_a_plain_message(tmp_path):
    (tmp_path / "file").touch()
    message = failure("--port", "0", "--data", tmp_path / "file" / "data")
    assert "Cannot write to the data folder" in message


def test_a_file_that_is_not_a_database_gets_a_plain_message(tmp_path):
    (tmp_path / "tourney.sqlite3").write_text("Not a database. " * 100)
    assert "Cannot use the database" in failure("--port", "0", "--data", tmp_path)
