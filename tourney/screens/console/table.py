"""The other screens, from the console: how phones join, who holds which seat, and the board."""

import sys
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from knights import seats
from knights.cards import cards
from tourney.core import access
from tourney.core.acts import Act
from tourney.core.capacity import CAPACITY
from tourney.core.commands import CommandForm
from tourney.core.hosts import is_loopback, lan_addresses, origin_for_phones
from tourney.core.marshals import marshal_key
from tourney.core.models import Pace, Scene
from tourney.screens.console.frame import console_page
from tourney.screens.scenes import players_address


class SceneForm(CommandForm):
    scene = forms.ChoiceField(choices=Scene.choices)


class OwnSceneForm(CommandForm):
    scene = forms.ChoiceField(choices=Scene.choices, required=False)


class PaceForm(CommandForm):
    pace = forms.ChoiceField(choices=Pace.choices)


@require_safe
def page(request: HttpRequest, act: Act) -> HttpResponse:
    scheme, host = request.scheme or "http", request.get_host()
    origin, addresses = origin_for_phones(scheme, host), lan_addresses()
    board = reverse("board", args=[act.tournament.watch_code])
    overlay = reverse("overlay", args=[act.tournament.board_code])
    players = players_address(act.tournament, scheme, host)
    everywhere = [
        players_address(act.tournament, scheme, f"{address}:{request.get_port()}")
        for address in addresses
    ]
    own_link = reverse("sign_in", args=[access.dm_key()]) if access.has_link(request) else ""
    context = _boards(act) | _seats(act)
    context |= {
        "players": players,
        "spectators": origin + board,
        "off_the_network": not addresses and is_loopback(split_domain_port(host)[0]),
        "other_addresses": [address for address in everywhere if address != players],
        "platform": sys.platform,
        "console_link": own_link and origin + own_link,
        "screen_limit": CAPACITY.phones if CAPACITY.is_small else None,
        "overlay": origin + overlay,
        "lists": _lists(act, origin),
        "paces": Pace.choices,
    }
    return console_page(request, act, "table", context)


@require_safe
def boards(request: HttpRequest, act: Act) -> HttpResponse:
    """Boards come and go unannounced, so the page asks."""
    return render(request, "screens/console/boards.html", _boards(act))


@require_safe
def seat_list(request: HttpRequest, act: Act) -> HttpResponse:
    """Phones come and go unannounced, so the page asks."""
    return render(request, "screens/console/seats.html", _seats(act))


def _seats(act: Act) -> dict[str, Any]:
    held = {seat.knight_id: seat for seat in seats.held(act.tournament)}
    played = [knight for knight in cards(act.sight).values() if knight.is_played]
    return {"t": act.tournament.pk, "seats": [(knight, held.get(knight.id)) for knight in played]}


def _boards(act: Act) -> dict[str, Any]:
    projectors = [p for p in act.tournament.projectors.all() if p.is_connected or p.scene]
    return {"t": act.tournament.pk, "projectors": projectors, "scenes": Scene.choices}


def _lists(act: Act, origin: str) -> dict[int, str]:
    """Each with its marshal's link, if there are several."""
    numbers = range(1, act.customs.lists + 1) if act.customs.lists > 1 else ()
    return {
        n: origin + reverse("marshal", args=[marshal_key(act.tournament, n), act.tournament.pk])
        for n in numbers
    }
