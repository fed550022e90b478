"""What a person sees when a request is turned away."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tourney.core.access import is_dm
from tourney.core.commands import is_htmx
from tourney.core.doorkeeper import SECRET_IN_PATH


def turned_away(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if is_htmx(request):
        text = f"{heading}. {advice}"
        return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
    context = {"heading": heading, "advice": advice}
    return render(request, "screens/turned_away.html", context, status=status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if settings.TOURNEY_ACCOUNTS:
        return _forbidden_among_accounts(request)
    advice = (
        "If you are the DM, open the Console link that Tourney printed in its terminal. "
        "Players scan the code on the board."
    )
    return turned_away(request, 403, "This is the DM's pavilion", advice)


def _forbidden_among_accounts(request: HttpRequest) -> HttpResponse:
    if SECRET_IN_PATH.match(request.path):
        return turned_away(request, 403, "That link opens nothing", "Ask the DM for a new one.")
    if is_dm(request):
        advice = "You can open only your own tournaments."
        return turned_away(request, 403, "This is another DM's pavilion", advice)
    if request.method == "GET" and not is_htmx(request):
        return redirect_to_login(request.get_full_path())
    advice = "That was not done. Reload the page, and sign in again."
    return turned_away(request, 403, "You are signed out", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "Check the address, or scan the code on the board again."
    return turned_away(request, 404, "No herald knows this place", advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Reload it and try again. Tourney needs cookies to know who you are."
    return turned_away(request, 403, "This page has gone stale", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    where = "server's log" if settings.TOURNEY_URL else "terminal"
    advice = f"Nothing was half done. The {where} has the details."
    return turned_away(request, 500, "Something went wrong", advice)
