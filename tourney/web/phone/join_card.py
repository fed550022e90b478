"""The view behind the QR code on a knight's printed join card."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from knights.actions import seats
from knights.selectors.seats import require_card
from tourney.core.errors import Forbidden, try_action
from tourney.core.log.actions import ActionContext
from tourney.web.public import Public


def join_card(request: HttpRequest, ctx: ActionContext, knight: int, key: str) -> HttpResponse:
    """Seat the phone on POST. The page posts itself, so a camera's link preview takes no seat."""
    try:
        require_card(ctx.tournament, knight, key)
    except Forbidden:
        raise Http404 from None
    public, refusal = Public.of(ctx.tournament), ""
    if knight not in public.knights:
        raise Http404
    if request.method == "POST":
        refusal = str(try_action(seats.take_seat_with_card, ctx, knight=knight, key=key) or "")
    if knight in ctx.actor.knights or (request.method == "POST" and not refusal):
        return redirect(
            reverse("phone:page", args=[ctx.tournament.join_code], query={"as": knight})
        )
    context = {"public": public, "knight": public.knights[knight], "refusal": refusal}
    context["code"] = ctx.tournament.join_code
    return render(request, "web/phone/join_card.html", context, status=409 if refusal else 200)
