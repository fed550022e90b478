"""Looking back: the chronicle, and any match die by die."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from lists.field import Field
from lists.models import Result, Roll, RollBonus, SetDie, ToyleStrike
from lists.riding import Riding
from tourney.core.acts import Act
from tourney.core.models import Chronicled, Deed
from tourney.screens.console.frame import console_page, gone
from tourney.screens.console.match_sheet import MatchSheet

DEEDS_A_PAGE = 100
WAYS_TO_A_MATCH: dict[type[Chronicled], str] = {
    Roll: "call__match",
    Result: "call__match",
    RollBonus: "match",
    SetDie: "match",
    ToyleStrike: "match",
}


@require_safe
def page(request: HttpRequest, act: Act) -> HttpResponse:
    field = Field(act.sight)
    deeds = Paginator(act.tournament.deeds.reverse(), DEEDS_A_PAGE).get_page(
        request.GET.get("page")
    )
    matches = [(fixture, field.riders(fixture)) for fixture in reversed(field.ridden)]
    context = {
        "deeds": deeds,
        "rows": _with_what_to_correct(field, list(deeds)),
        "matches": matches,
        "offences": [
            (offence, field.knights[offence.knight]) for offence in reversed(field.offences)
        ],
    }
    return console_page(request, act, "chronicle", context)


def _with_what_to_correct(field: Field, deeds: list[Deed]) -> list[dict[str, object]]:
    """Each deed with the matches that it had a hand in, or the foul that it called."""
    matches: dict[int, set[int]] = {}
    for model, way in WAYS_TO_A_MATCH.items():
        rows = model.objects.filter(deed__in=deeds).exclude(**{way: None}).order_by()
        for deed, match in rows.values_list("deed", way).distinct():
            matches.setdefault(deed, set()).add(match)
    fouls = {offence.deed: offence.id for offence in field.offences}
    riders = {fixture.id: field.riders(fixture) for fixture in field.fixtures}
    return [
        {
            "deed": deed,
            "matches": [
                {"id": match, "riders": riders.get(match, [])}
                for match in sorted(matches.get(deed.pk, ()))
            ],
            "foul": fouls.get(deed.pk),
        }
        for deed in deeds
    ]


@require_safe
def match(request: HttpRequest, act: Act, match: int) -> HttpResponse:
    if not (riding := Riding.of(act.sight, match)):
        return gone(request, act, "chronicle")
    sheet = MatchSheet(Field(act.sight), riding, in_full=True)
    return console_page(request, act, "match", {"match": sheet})
