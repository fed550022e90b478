"""The keepsakes. All but the join cards are public, and lie under the board's address."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from knights.selectors.seats import card_key
from tourney.core.access.hosts import origin_for_phones
from tourney.core.log.actions import ActionContext
from tourney.core.log.scope import read_snapshot
from tourney.core.models import Tournament
from tourney.web.board.scenes import players_address
from tourney.web.commands import View
from tourney.web.keepsakes.inlining import bound
from tourney.web.public.story import Story

LINES_IN_THE_ORDER = 14


def for_anyone(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **ids: Any) -> HttpResponse:
        with read_snapshot():
            return view(request, Story(get_object_or_404(Tournament.objects.on_board(code))), **ids)

    return require_safe(never_cache(guarded))


def _keepsake(request: HttpRequest, name: str, title: str, context: dict[str, Any]) -> HttpResponse:
    """One file, shown or, with `?save`, downloaded."""
    saving = "save" in request.GET
    page = render_to_string(f"web/keepsakes/{name}.html", context | {"saving": saving})
    response = HttpResponse(bound(page))
    filename = f"{slugify(title, allow_unicode=True) or name}.html"
    response["Content-Disposition"] = content_disposition_header(saving, filename) or ""
    return response


@for_anyone
def chronicle(request: HttpRequest, story: Story) -> HttpResponse:
    context = {"story": story, "public": story.public}
    return _keepsake(request, "chronicle", story.public.name, context)


@for_anyone
def card(request: HttpRequest, story: Story, knight: int) -> HttpResponse:
    if not (portrait := story.portraits.get(knight)):
        raise Http404
    context = {"portrait": portrait, "public": story.public}
    return _keepsake(request, "card", portrait.knight.name, context)


@for_anyone
def cards(request: HttpRequest, story: Story) -> HttpResponse:
    return render(request, "web/keepsakes/cards.html", {"story": story, "public": story.public})


@for_anyone
def roll(request: HttpRequest, story: Story) -> HttpResponse:
    return render(request, "web/keepsakes/roll.html", {"story": story, "public": story.public})


@for_anyone
def order(request: HttpRequest, story: Story) -> HttpResponse:
    orders = {n: story.order_of_the_day(n) for n in range(1, story.public.settings.lists + 1)}
    lists = [(n, m, range(len(m) + 1, LINES_IN_THE_ORDER + 1)) for n, m in orders.items()]
    return render(request, "web/keepsakes/order.html", {"public": story.public, "lists": lists})


@for_anyone
def score_sheet(request: HttpRequest, story: Story) -> HttpResponse:
    context = {"public": story.public, "systems": story.systems}
    return render(request, "web/keepsakes/score_sheet.html", context)


@require_safe
def join_cards(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
    public, code = Story(ctx.tournament).public, ctx.tournament.join_code
    scheme, host = request.scheme or "http", request.get_host()
    origin = origin_for_phones(scheme, host)
    seats = [
        (k, origin + reverse("phone:join_card", args=[code, k.id, card_key(ctx.tournament, k.id)]))
        for k in public.knights.values()
        if k.is_played
    ]
    address = players_address(ctx.tournament, scheme, host)
    context = {"public": public, "seats": seats, "address": address}
    return render(request, "web/keepsakes/join_cards.html", context)
