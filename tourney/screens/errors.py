"""What a person sees when a request is turned away."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tourney.core.commands import is_htmx


def turned_away(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if is_htmx(request):
        text = f"{heading}. {advice}"
        return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
    context = {"heading": heading, "advice": advice}
    return render(request, "screens/turned_away.html", context, status=status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        "If you are the DM, open the Console link that Tourney printed in its terminal. "
        "Players scan the code on the board."
    )
    return turned_away(request, 403, "This is the DM's pavilion", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "Check the address, or scan the code on the board again."
    return turned_away(request, 404, "No herald knows this place", advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Reload it and try again. Tourney needs cookies to know who you are."
    return turned_away(request, 403, "This page has gone stale", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "Nothing was half done. The terminal has the details."
    return turned_away(request, 500, "Something went wrong", advice)
