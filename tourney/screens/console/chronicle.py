"""Looking back: the chronicle, and any match die by die."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from lists.field import Field
from lists.fixtures import Fixture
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


class MatchFinder(forms.Form):
    """Narrows the matches ridden to one knight's, or one day's, or both."""

    def __init__(self, field: Field, data: QueryDict) -> None:
        super().__init__(data)
        self.ridden = field.ridden
        riders = {knight.id: knight for fixture in self.ridden for knight in field.riders(fixture)}
        knights = sorted(riders.values(), key=lambda k: (not k.is_played, k.name.casefold()))
        days = sorted({fixture.day for fixture in self.ridden})
        self.fields["knight"] = _one_or("Any knight", {k.id: k.name for k in knights})
        self.fields["day"] = _one_or("Any day", {day: f"Day {day}" for day in days})

    def matches(self) -> list[Fixture]:
        """The latest first. A choice that an undo has taken away narrows nothing."""
        self.full_clean()
        knight, day = self.cleaned_data.get("knight"), self.cleaned_data.get("day")
        return [
            fixture
            for fixture in reversed(self.ridden)
            if knight in (None, *fixture.knights) and day in (None, fixture.day)
        ]


def _one_or(anything: str, choices: dict[int, str]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=[("", anything), *choices.items()], coerce=int, required=False, empty_value=None
    )


@require_safe
def page(request: HttpRequest, act: Act) -> HttpResponse:
    field = Field(act.sight)
    deeds = Paginator(act.tournament.deeds.reverse(), DEEDS_A_PAGE).get_page(
        request.GET.get("page")
    )
    finder = MatchFinder(field, request.GET)
    context = {
        "deeds": deeds,
        "rows": _with_what_to_correct(field, list(deeds)),
        "finder": finder,
        "matches": [(fixture, field.riders(fixture)) for fixture in finder.matches()],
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
