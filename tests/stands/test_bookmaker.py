"""Tests that the guests' odds are measured beside the game, which never waits for them."""

import threading
from contextlib import nullcontext

import pytest

from lists.odds.worker import Worker
from tests.support.cast import Cast
from tourney.core.errors import Refused
from tourney.prizes import bookmaker
from tourney.prizes.actions.wagers import lay_wager
from tourney.prizes.selectors import wagers
from tourney.stands.actions.guests import join_the_stands


@pytest.fixture
def redrawn(monkeypatch):
    """Use a real bookmaker, and return a function that waits for it to redraw a tournament."""
    done = threading.Event()
    monkeypatch.setattr(wagers, "BOOKMAKER", bookmaker.Bookmaker())
    monkeypatch.setattr(bookmaker, "change_tournament", lambda _: nullcontext(done.set()))
    return lambda: done.wait(120)


@pytest.fixture
def booked(db):
    """Book a match between levels 7 and 5 under a house rule, with a guest to watch it."""
    cast = Cast(rules="pendragon")
    join_the_stands(cast.dm, name="Rowena")
    return cast, cast.book(cast.enter(level=7), cast.enter(level=5))


@pytest.mark.slow
def test_no_wager_is_offered_until_the_worker_has_measured_the_rule(booked, redrawn):
    cast, match = booked
    higher, lower = cast.state.queue[0].knights
    [guest] = cast.public.crowd.guests
    with pytest.raises(Refused, match="working out the odds"):
        lay_wager(cast.dm, guest=guest.id, match=match, backed=higher, stake=10)
    assert cast.public.crowd.odds == {}
    assert redrawn()
    odds = cast.public.crowd.odds[match]
    assert odds[lower].wins > odds[lower].stake


def test_if_the_worker_dies_only_records_count(booked, redrawn, monkeypatch):
    def die(*_):
        raise EOFError

    monkeypatch.setattr(Worker, "call", die)
    cast, match = booked
    assert cast.public.crowd.odds == {}
    assert redrawn()
    assert [*map(str, cast.public.crowd.odds[match].values())] == ["evens", "evens"]
