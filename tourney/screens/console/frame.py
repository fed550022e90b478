"""What every console page has: the tournament's name, undo and redo, and a panel kept live."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from tourney.core.acts import Act
from tourney.core.commands import is_htmx
from tourney.core.undo import redoable, undoable
from tourney.screens.console.seat_alerts import SeatAlerts

TABS = {
    "knight": "knights",
    "grid": "knights",
    "roster": "knights",
    "statement": "knights",
    "match": "chronicle",
}


def console_page(
    request: HttpRequest,
    act: Act,
    page: str,
    context: dict[str, Any],
    status: int = 200,
    list_number: int = 0,
) -> HttpResponse:
    """The whole page or, when it refreshes itself, only its live panel."""
    shell = "panel" if is_htmx(request) else "page"
    # On a list's own page, undo passes over the other lists.
    lists = [act.actor.marshal_of] if act.actor.marshal_of else [0, list_number] * bool(list_number)
    context = context | {
        "dm": act.actor.is_dm,
        "board_code": act.tournament.board_code if act.actor.is_dm else act.tournament.watch_code,
        "shell": f"screens/console/shell/{shell}.html",
        "page": page,
        "tab": TABS.get(page, page),
        "sight": act.sight,
        "t": act.tournament.pk,
        "undo": undoable(act.tournament, lists, act.actor.is_dm),
        "seat_alerts": SeatAlerts(act.sight),
        "redo": redoable(act.tournament, lists, act.actor.is_dm),
    }
    return render(request, f"screens/console/{page}.html", context, status=status)


def gone(request: HttpRequest, act: Act, instead: str) -> HttpResponse:
    """For a page about something that is not there, or has just been undone."""
    address = reverse(f"console:{instead}", args=[act.tournament.pk])
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
