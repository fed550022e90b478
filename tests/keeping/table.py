"""The DM at a real server, and the commands beside it."""

import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from urllib.request import Request

from tests.keeping.release import DATABASE, unpack
from tests.server import ROOT, Visitor, clean_environment


def tourney(*arguments):
    command = [sys.executable, "-m", "tourney", *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
    done = subprocess.run(command, cwd=ROOT, env=clean_environment(PYTHONUTF8="1"), **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def query(database, sql):
    with closing(sqlite3.connect(database)) as file, file:
        return file.execute(sql).fetchall()


@cache
def upgraded_release():
    """The first release's database, upgraded once rather than by every server that is given it."""
    with tempfile.TemporaryDirectory() as scratch:
        database = unpack(DATABASE, Path(scratch) / "tourney.sqlite3")
        assert tourney("export", Path(scratch) / "unused", "--data", scratch).returncode == 0
        query(database, "PRAGMA journal_mode=DELETE")
        return database.read_bytes()


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


class Console(Visitor):
    """Signed in, at the tournament that was played last."""

    def __init__(self, server):
        super().__init__(server)
        home = self.get(server.printed("Console"))[1]
        self.lists = re.search(r"/console/\d+/", self.path + home)[0]

    def page(self, address=""):
        status, text = self.get(self.lists + address)
        assert status == 200, text
        return text

    def do(self, address, **fields):
        status, text = self.post(self.lists + address, **fields)
        assert status == 204, text

    @property
    def match(self):
        return re.search(r"matches/\d+/(?=passes/)", self.page())[0]

    def upload(self, address, body):
        """`body` is bytes, or chunks of them for a request that declares no length."""
        token = next(cookie.value for cookie in self.cookies if cookie.name == "tourney_csrf")
        headers = {"X-CSRFToken": token, "Content-Type": "multipart/form-data; boundary=edge"}
        return self._send(Request(self._url(address), body, headers))


def multipart(content, name="file.bin"):
    head = f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    return head.encode() + content + b"\r\n--edge--\r\n"
