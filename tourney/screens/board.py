"""The read-only pages: the board, its results, and the shields that every screen shows."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from knights.heraldry import Arms, shield_svg
from tourney.core.models import Tournament
from tourney.core.models.tournament import new_code
from tourney.core.sight import Sight, one_moment
from tourney.screens.public import Public
from tourney.screens.results import results
from tourney.screens.scenes import Board, board_key, board_list


@require_safe
@never_cache
@one_moment()
def board(request: HttpRequest, code: str, is_overlay: bool = False) -> HttpResponse:
    sight = Sight.of_the_room(get_object_or_404(Tournament.objects.on_board(code)))
    invites = code == sight.tournament.board_code
    key = (board_key(request.GET) if "as" in request.GET else new_code()) if invites else ""
    scheme, host = request.scheme or "http", request.get_host()
    board = Board(scheme, host, invites, key, is_overlay, board_list(request.GET))
    context = {"sight": sight, "code": code, "board": board, "scene": board.render(sight)}
    return render(request, "screens/board/page.html", context)


@require_safe
@never_cache
@one_moment()
def results_json(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(results(Public.of(get_object_or_404(Tournament.objects.on_board(code)))))


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def shield(request: HttpRequest, code: str) -> HttpResponse:
    try:
        return HttpResponse(shield_svg(Arms.parse(code)), content_type="image/svg+xml")
    except ValueError:
        raise Http404 from None


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Tournament.objects.exists()
    return HttpResponse("ok", content_type="text/plain")
