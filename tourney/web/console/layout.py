"""Renders console pages with their shared context: tabs, undo, redo and seat alerts."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from tourney.core.log.actions import ActionContext
from tourney.core.log.undo import redoable, undoable
from tourney.web.commands import is_htmx
from tourney.web.console.seat_alerts import SeatAlerts

TABS = {
    "knight": "knights",
    "grid": "knights",
    "roster": "knights",
    "statement": "knights",
    "match": "chronicle",
}


def console_page(
    request: HttpRequest,
    ctx: ActionContext,
    page: str,
    context: dict[str, Any],
    status: int = 200,
    list_number: int = 0,
) -> HttpResponse:
    """Render the whole page or, for an htmx refresh, only its live panel."""
    shell = "panel" if is_htmx(request) else "page"
    # On one list's page, undo skips the actions of the other lists.
    lists = [ctx.actor.marshal_of] if ctx.actor.marshal_of else [0, list_number] * bool(list_number)
    context = context | {
        "dm": ctx.actor.is_dm,
        "board_code": ctx.tournament.board_code if ctx.actor.is_dm else ctx.tournament.watch_code,
        "shell": f"web/console/shell/{shell}.html",
        "page": page,
        "tab": TABS.get(page, page),
        "scope": ctx.scope,
        "t": ctx.tournament.pk,
        "undo": undoable(ctx.tournament, lists, ctx.actor.is_dm),
        "seat_alerts": SeatAlerts(ctx.scope),
        "redo": redoable(ctx.tournament, lists, ctx.actor.is_dm),
    }
    return render(request, f"web/console/{page}.html", context, status=status)


def redirect_missing(request: HttpRequest, ctx: ActionContext, instead: str) -> HttpResponse:
    """Redirect to the page `instead`, because the object is missing or has just been undone."""
    address = reverse(f"console:{instead}", args=[ctx.tournament.pk])
    return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
