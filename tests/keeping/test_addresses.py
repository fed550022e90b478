"""Seats after the laptop has moved. `test_faults.py` does the moving to the real server."""

from knights import seats
from tourney.core import access
from tourney.core.acts import Act


def sit(cast, knight, phone):
    seats.take_seat(Act(cast.tournament, seats.player(cast.tournament, phone)), knight=knight)


def test_the_console_stops_asking_for_a_rescan_though_one_player_stayed_at_home(cast, monkeypatch):
    addresses = ["192.0.2.10"]
    monkeypatch.setattr(access, "_addresses_during", lambda second: addresses)
    sit(cast, cast.allycia, "hers@192.0.2.10")
    sit(cast, cast.scud, "his@192.0.2.10")
    addresses.clear()
    assert not seats.awaits_a_rescan(cast.tournament), "With no network the address may come back."
    addresses.append("198.51.100.20")
    assert seats.awaits_a_rescan(cast.tournament)
    sit(cast, cast.allycia, "hers@198.51.100.20")
    assert not seats.awaits_a_rescan(cast.tournament)
    assert [cast.card(k).is_seated for k in (cast.allycia, cast.scud)] == [True, False]


def test_where_seats_go_by_card_the_console_offers_new_cards(cast, dm, monkeypatch):
    monkeypatch.setattr(access, "_addresses_during", lambda second: ["198.51.100.20"])
    sit(cast, cast.allycia, "hers@192.0.2.10")
    cast.proclaim(cards_only=True)
    assert "a new join card" in dm.get(cast.console("lists")).text
