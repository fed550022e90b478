"""Tests a real server against kills, a full disk, a second server and a new address."""

import json
import re
import sys
from random import Random

import pytest
from websockets.sync.client import connect

from tests.backups import rigged
from tests.backups.databases import backup_files
from tests.backups.kills import fingerprint, kill_at_random
from tests.backups.release import EXPORT
from tests.support.console import Console, multipart
from tests.support.server import Server, Visitor, tourney, until
from tourney.web.tags import qr_code

# These are reserved for examples. They are only ever named in a Host header, sent to loopback.
AT_HOME, AT_THE_CLUB = "192.0.2.10", "198.51.100.20"


@pytest.mark.slow
def test_a_server_killed_at_random_keeps_every_answered_tap_and_half_applies_none(tmp_path):
    fates = kill_at_random(tmp_path, kills=3, rng=Random(1), most_taps=24)
    assert fates["acknowledged"] >= fates["kills"] == 3


def let_files_grow_to(server, size):
    """Limit the server's file size, so that its writes fail as they do on a full disk."""
    import resource

    _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size or most, most))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits another process's files.")
def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(folder):
    with Server(folder) as server:
        dm = Console(server)
        ride = dm.match + "passes/1/ride/"
        board = re.search(r"/board/\w+/(?=pulse)", dm.page())[0]
        until(lambda: len(backup_files(folder, "at-start-up")) == 2)
        before, backups = fingerprint(folder), backup_files(folder)
        let_files_grow_to(server, 1)

        status, text = dm.post(dm.lists + ride, once="a tap")
        assert (status, "The disk is full" in text, "Make room" in text) == (507, True, True)
        assert "No backup could be written" in dm.post("/keeping/backups/")[1]
        older = dm.upload("/keeping/import/", multipart(EXPORT.read_bytes()))
        assert "could not be upgraded in the temporary folder" in older[1]
        assert (fingerprint(folder), backup_files(folder)) == (before, backups)
        # Reads still work, so the tournament can be saved to another disk.
        assert Visitor(server).get(board)[0] == 200
        with connect(f"ws://127.0.0.1:{server.port}{board}live/?as=hall", proxy=None) as screen:
            assert "Allycia" in json.loads(screen.recv(20))["content"]
        with dm.opener.open(server.origin + dm.lists + "export/") as download:
            assert dm.upload("/keeping/import/", multipart(download.read()))[0] == 507

        let_files_grow_to(server, None)
        dm.do(ride, once="a tap")
        assert fingerprint(folder)["lists_pass"] != before["lists_pass"]
    assert "Traceback" not in server.output


@pytest.mark.slow
def test_a_second_server_on_the_folder_is_refused_until_the_first_is_dead(folder):
    with Server(folder) as server:
        second = tourney("--host", "127.0.0.1", "--port", 0, "--no-browser", "--data", folder)
        assert (second.returncode, second.stdout) == (1, "")
        assert f"already running on the data folder {folder}" in second.stderr
        dm = Console(server)
        dm.do(dm.match + "passes/1/ride/")
    with Server(folder) as server:
        assert "Undo" in Console(server).page()


class Phone(Visitor):
    """A browser with its own cookies that believes it reached the laptop at `address`."""

    def __init__(self, server, address):
        super().__init__(server)
        self.host = f"{address}:{server.port}"

    def _send(self, request):
        request.add_header("Host", self.host)
        request.add_header("Origin", f"http://{self.host}")
        return super()._send(request)


@pytest.mark.slow
def test_at_a_new_address_the_console_shows_the_new_code_and_a_rescan_gets_the_seat_back(folder):
    (folder / "addresses").write_text(AT_HOME)
    with Server(folder, command=rigged.COMMAND) as server:
        dm, phone = Console(server), Phone(server, AT_HOME)
        join = re.search(r"/join/\w+/", dm.page("table/"))[0]
        assert qr_code(f"http://{phone.host}{join}") in dm.page("table/")
        seats = re.findall(r"knights/\d+/take/", phone.get(join)[1])
        assert [phone.post(join + seat)[0] for seat in seats] == [204, 204]
        (thief := Phone(server, AT_HOME)).get(join)
        assert thief.post(join + seats[0])[0] == 409

        pulse = re.search(r"/board/\w+/pulse/", dm.page())[0]
        with connect(f"ws://127.0.0.1:{server.port}{pulse}", proxy=None) as console:
            seen = json.loads(console.recv(20))["revision"]
            (folder / "addresses").write_text(AT_THE_CLUB)
            until(lambda: json.loads(console.recv(20))["revision"] > seen)
        phone = Phone(server, AT_THE_CLUB)
        until(lambda: "address has changed" in dm.page())
        assert qr_code(f"http://{phone.host}{join}") in dm.page("table/")
        until(lambda: f"Players: http://{phone.host}{join}" in server.output)

        assert seats[0] in phone.get(join)[1]
        assert phone.post(join + seats[0])[0] == 204
        assert phone.post(join + dm.match + "passes/1/blue/dice/attack/")[0] == 403
        dm.do(re.search(r"seats/requests/\d+/approve/", dm.page())[0])
        assert phone.post(join + dm.match + "passes/1/blue/dice/attack/")[0] == 204
        assert "address has changed" not in dm.page()
        (thief := Phone(server, AT_THE_CLUB)).get(join)
        assert [thief.post(join + seat)[0] for seat in seats] == [409, 409]
