"""Tests that the console says which seated phones are away."""

from datetime import timedelta

from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.utils import timezone

from knights.models import Seat
from tests.stands.conftest import Guest
from tests.support.cast import Cast, dm_client
from tourney.asgi import application


def line(cast, dm, knight):
    return dm.get(cast.console("seats")).text.split(f'id="seat-{knight}"')[1].split("</li>")[0]


def test_a_phone_that_has_not_been_heard_from_is_away(cast, dm):
    cast.client_of(cast.allycia)
    assert "has joined" in line(cast, dm, cast.allycia)
    assert "has no phone yet" in line(cast, dm, cast.scud)
    Seat.objects.update(seen_at=timezone.now() - timedelta(minutes=3))
    assert "away for 3\N{NO-BREAK SPACE}minutes" in line(cast, dm, cast.allycia)


def test_a_guest_is_away_like_a_knight(cast, dm):
    wat = Guest(cast, "Wat")
    assert "has joined" in line(cast, dm, wat.id)
    Seat.objects.update(seen_at=None)
    assert "is away" in line(cast, dm, wat.id)


def test_a_socket_brings_back_its_own_phone_and_redraws_no_screen(transactional_db):
    cast, dm = Cast(), dm_client()
    hers, _ = cast.client_of(cast.allycia), cast.client_of(cast.scud)
    Seat.objects.update(seen_at=None)
    revision, address = cast.tournament.revision, f"/board/{cast.tournament.watch_code}/pulse/"
    cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in hers.cookies.values())

    @async_to_sync
    async def while_connected(look):
        headers = [(b"host", b"127.0.0.1"), (b"cookie", cookies.encode())]
        socket = WebsocketCommunicator(application, address, headers)
        await socket.connect(timeout=20)
        await socket.receive_from(timeout=20)
        seen = await sync_to_async(look)()
        await socket.disconnect(timeout=20)
        return seen

    away = while_connected(
        lambda: ["is away" in line(cast, dm, k) for k in (cast.allycia, cast.scud)]
    )
    assert away == [False, True]
    assert cast.tournament.revision == revision
