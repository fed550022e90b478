"""Tests that rate and size limits refuse clearly, and do not hinder those within them."""

import time
from types import SimpleNamespace
from urllib.request import Request

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator, WebsocketCommunicator
from django.conf import settings

from tests.backups.databases import upgraded_release
from tests.support.cast import Cast
from tests.support.console import Console, multipart
from tests.support.server import Server, Visitor
from tourney.asgi import application
from tourney.core.access import rate_limit
from tourney.core.access.identity import dm_key
from tourney.core.access.rate_limit import RateLimit
from tourney.server import throttle
from tourney.server.throttle import MAX_GUESSES, MINUTES
from tourney.web.auth.guards import TAPS
from tourney.web.middleware import MAX_NON_DM_BYTES

HOST = [(b"host", b"127.0.0.1")]


@pytest.fixture
def limit_clock(monkeypatch):
    """Stop the rate limits' clock, and return a function that advances it by some seconds."""
    now = [time.monotonic()]
    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(monotonic=lambda: now[0]))
    return lambda seconds: now.insert(0, now[0] + seconds)


@pytest.fixture
def request_page(transactional_db, monkeypatch):
    """Give a function that requests a page in-process, as one of two callers."""
    monkeypatch.setattr(throttle, "GUESSES", RateLimit(MAX_GUESSES, 60 * MINUTES))
    monkeypatch.setattr(throttle, "PROVEN", {})

    @async_to_sync
    async def ask(path, caller="127.0.0.2"):
        if path.endswith("/live/"):
            request = WebsocketCommunicator(application, path, HOST)
            request.scope["client"] = [caller, 1]
            is_open, _ = await request.connect(timeout=20)
            await request.disconnect(timeout=20)
            return is_open
        request = HttpCommunicator(application, "GET", path, headers=HOST)
        request.scope["client"] = [caller, 1]
        response = await request.get_response(timeout=20)
        await request.wait(timeout=20)
        return response["status"]

    return ask


@pytest.mark.parametrize("wrong", ["/dm/{}/", "/join/{}/", "/board/{}/live/"])
def test_whoever_guesses_is_shut_out_for_a_while_even_with_the_right_key(
    request_page, wrong, limit_clock
):
    cast = Cast()
    assert request_page(cast.phone()) == 200
    assert 429 not in [request_page(wrong.format(f"guess{n}")) for n in range(MAX_GUESSES)]
    right = [f"/dm/{dm_key()}/", cast.board, cast.board + "live/"]
    assert [request_page(path) for path in right] == [429, 429, False]
    assert request_page(cast.phone()) == 200, "What has worked for him goes on working."
    assert request_page(cast.board, caller="127.0.0.3") == 200
    limit_clock(60 * MINUTES)
    assert [request_page(path) for path in right] == [302, 200, True]


def test_a_forgotten_tab_that_retries_one_old_code_shuts_nobody_out(request_page):
    assert {request_page("/board/forgotten/") for _ in range(MAX_GUESSES + 1)} == {404}
    assert request_page(Cast().board) == 200


def test_a_limit_holds_over_any_stretch_of_time(limit_clock):
    limit, allowed = RateLimit(2, seconds=10), []
    for wait in (0, 9, 0.5, 1, 1, 8):
        limit_clock(wait)
        allowed.append(limit.allows("phone"))
    assert allowed == [True, True, False, True, False, True]


def test_a_code_that_works_is_not_counted_as_a_guess(request_page):
    cast = Cast()
    for n in range(MAX_GUESSES - 1):
        request_page(f"/join/guess{n}/")
    assert [request_page(cast.phone()), request_page(cast.board)] == [200, 200]


def test_a_phone_that_floods_is_made_to_wait_and_the_others_are_not(cast, limit_clock):
    flooding, calm = cast.client_of(cast.allycia), cast.client_of(cast.scud)
    limit_clock(TAPS.seconds)
    page = cast.phone("take_seat", cast.allycia)
    assert [flooding.post(page).status_code for _ in range(TAPS.count + 1)][-2:] == [204, 429]
    assert calm.post(cast.phone("leave_seat", cast.scud)).status_code == 204
    limit_clock(TAPS.seconds)
    assert flooding.post(page).status_code == 204


@pytest.mark.slow
def test_the_real_server_refuses_a_request_that_is_too_large_declared_or_not(tmp_path):
    (tmp_path / "tourney.sqlite3").write_bytes(upgraded_release())
    with Server(tmp_path) as server:
        dm, body = Console(server), multipart(bytes(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
        for sent in (body, iter([body])):
            status, text = dm.upload("/keeping/import/", sent)
            assert (status, "at most 20 MB at once" in text) == (413, True)
        flood = Request(server.origin, bytes(MAX_NON_DM_BYTES + 1))
        assert Visitor(server)._send(flood)[0] == 413
        assert "Allycia" in dm.page()
