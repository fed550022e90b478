"""Tests that rate and size limits refuse clearly, and do not hinder those within them."""

import time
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
from tourney.core.access.identity import dm_key
from tourney.server import throttle
from tourney.server.throttle import MAX_GUESSES, MINUTES, CodeThrottle
from tourney.web.auth.guards import MAX_TAPS, TAP_SECONDS
from tourney.web.middleware import MAX_NON_DM_BYTES

HOST = [(b"host", b"127.0.0.1")]


@pytest.fixture
def request_page(transactional_db, monkeypatch):
    """Give a function that requests a page in-process, as one of two callers."""
    layer = application
    while not isinstance(layer, CodeThrottle):
        layer = layer.application
    monkeypatch.setattr(layer, "guesses", {})
    monkeypatch.setattr(layer, "proven", {})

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
    request_page, wrong, monkeypatch
):
    cast = Cast()
    assert request_page(cast.phone()) == 200
    assert 429 not in [request_page(wrong.format(f"guess{n}")) for n in range(MAX_GUESSES)]
    right = [f"/dm/{dm_key()}/", cast.board, cast.board + "live/"]
    assert [request_page(path) for path in right] == [429, 429, False]
    assert request_page(cast.phone()) == 200, "What has worked for him goes on working."
    assert request_page(cast.board, caller="127.0.0.3") == 200

    class Later:
        monotonic = staticmethod(lambda: time.monotonic() + 60 * MINUTES)

    monkeypatch.setattr(throttle, "time", Later)
    assert [request_page(path) for path in right] == [302, 200, True]


def test_a_forgotten_tab_that_retries_one_old_code_shuts_nobody_out(request_page):
    assert {request_page("/board/forgotten/") for _ in range(MAX_GUESSES + 1)} == {404}
    assert request_page(Cast().board) == 200


def test_a_phone_that_floods_is_made_to_wait_and_the_others_are_not(cast, clock):
    flooding, calm = cast.client_of(cast.allycia), cast.client_of(cast.scud)
    clock(TAP_SECONDS)
    page = cast.phone("take_seat", cast.allycia)
    assert [flooding.post(page).status_code for _ in range(MAX_TAPS + 1)][-2:] == [204, 429]
    assert calm.post(cast.phone("leave_seat", cast.scud)).status_code == 204
    clock(TAP_SECONDS)
    assert flooding.post(page).status_code == 204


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
