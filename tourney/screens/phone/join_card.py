"""Where the QR code on a knight's printed join card leads."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from knights import seats
from tourney.core.acts import Act
from tourney.core.refusals import Forbidden, attempt
from tourney.screens.public import Public


def join_card(request: HttpRequest, act: Act, knight: int, key: str) -> HttpResponse:
    """The page posts itself, so that a camera's preview of the link takes no seat."""
    try:
        seats.require_card(act.tournament, knight, key)
    except Forbidden:
        raise Http404 from None
    public, refusal = Public.of(act.tournament), ""
    if knight not in public.knights:
        raise Http404
    if request.method == "POST":
        refusal = str(attempt(seats.show_card, act, knight=knight, key=key) or "")
    if knight in act.actor.knights or (request.method == "POST" and not refusal):
        return redirect(
            reverse("phone:page", args=[act.tournament.join_code], query={"as": knight})
        )
    context = {"public": public, "knight": public.knights[knight], "refusal": refusal}
    context["code"] = act.tournament.join_code
    return render(request, "screens/phone/join_card.html", context, status=409 if refusal else 200)
