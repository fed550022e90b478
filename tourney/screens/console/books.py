"""Looking back: the chronicle, and any match die by die."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from lists.field import Field
from lists.riding import Riding
from tourney.core.acts import Act
from tourney.screens.console.frame import console_page
from tourney.screens.console.match_sheet import MatchSheet

DEEDS_A_PAGE = 100


@require_safe
def chronicle(request: HttpRequest, act: Act) -> HttpResponse:
    field = Field(act.sight)
    deeds = Paginator(act.tournament.deeds.reverse(), DEEDS_A_PAGE).get_page(
        request.GET.get("page")
    )
    matches = [(fixture, field.riders(fixture)) for fixture in reversed(field.ridden)]
    return console_page(request, act, "chronicle", {"deeds": deeds, "matches": matches})


@require_safe
def match(request: HttpRequest, act: Act, match: int) -> HttpResponse:
    if not (riding := Riding.of(act.sight, match)):
        raise Http404
    return console_page(request, act, "match", {"match": MatchSheet(Field(act.sight), riding)})
