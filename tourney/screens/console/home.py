"""The first page: signing in, the sample, and the tournaments to carry on with."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from knights.stock import ALLYCIA, SCUD
from lists.field import Field
from tourney.core import access
from tourney.core.models import Tournament
from tourney.core.sight import Sight
from tourney.screens import starts
from tourney.screens.guards import dm_only

RECENT = 8


@require_safe
def sign_in(request: HttpRequest, key: str) -> HttpResponse:
    if not access.sign_in(request, key):
        raise PermissionDenied
    if "sample" in request.GET:
        return to_console(access.own_tournaments(request).filter(is_sample=True).first())
    return redirect("home")


@dm_only
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    fields = [Field(Sight(tournament)) for tournament in access.own_tournaments(request)]
    context = {"recent": fields[:RECENT], "older": fields[RECENT:], "heroes": [ALLYCIA, SCUD]}
    return render(request, "screens/console/home.html", context)


@dm_only
@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return to_console(starts.sample(access.account(request)))


def to_console(tournament: Tournament | None) -> HttpResponse:
    return redirect("console:lists", tournament.pk) if tournament else redirect("home")
