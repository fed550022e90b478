"""Looking back: the chronicle, and any match die by die."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from lists.models import Result, Roll, RollBonus, SetDie, ToyleStrike
from lists.selectors.match.replay import MatchReplay
from lists.selectors.matches import MatchSummary
from lists.selectors.state import TournamentState
from tourney.core.log.actions import ActionContext
from tourney.core.models import AppendOnlyModel, LogEntry
from tourney.web.console.layout import console_page, gone
from tourney.web.console.play.match_sheet import MatchSheet

DEEDS_A_PAGE = 100
WAYS_TO_A_MATCH: dict[type[AppendOnlyModel], str] = {
    Roll: "attempt__match",
    Result: "attempt__match",
    RollBonus: "match",
    SetDie: "match",
    ToyleStrike: "match",
}


class MatchFinder(forms.Form):
    """Narrows the matches ridden to one knight's, or one day's, or both."""

    def __init__(self, state: TournamentState, data: QueryDict) -> None:
        super().__init__(data)
        self.ridden = state.ridden
        riders = {knight.id: knight for match in self.ridden for knight in state.riders(match)}
        knights = sorted(riders.values(), key=lambda k: (not k.is_played, k.name.casefold()))
        days = sorted({match.day for match in self.ridden})
        self.fields["knight"] = _one_or("Any knight", {k.id: k.name for k in knights})
        self.fields["day"] = _one_or("Any day", {day: f"Day {day}" for day in days})

    def matches(self) -> list[MatchSummary]:
        """The latest first. A choice that an undo has taken away narrows nothing."""
        self.full_clean()
        knight, day = self.cleaned_data.get("knight"), self.cleaned_data.get("day")
        return [
            match
            for match in reversed(self.ridden)
            if knight in (None, *match.knights) and day in (None, match.day)
        ]


def _one_or(anything: str, choices: dict[int, str]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=[("", anything), *choices.items()], coerce=int, required=False, empty_value=None
    )


@require_safe
def page(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
    state = TournamentState(ctx.scope)
    log_entries = Paginator(ctx.tournament.log_entries.reverse(), DEEDS_A_PAGE).get_page(
        request.GET.get("page")
    )
    finder = MatchFinder(state, request.GET)
    context = {
        "log_entries": log_entries,
        "rows": _with_what_to_correct(state, list(log_entries)),
        "finder": finder,
        "matches": [(match, state.riders(match)) for match in finder.matches()],
        "offences": [
            (offence, state.knights[offence.knight]) for offence in reversed(state.offences)
        ],
    }
    return console_page(request, ctx, "chronicle", context)


def _with_what_to_correct(
    state: TournamentState, log_entries: list[LogEntry]
) -> list[dict[str, object]]:
    """Each deed with the matches that it had a hand in, or the foul that it called."""
    matches: dict[int, set[int]] = {}
    for model, way in WAYS_TO_A_MATCH.items():
        rows = model.objects.filter(log_entry__in=log_entries).exclude(**{way: None}).order_by()
        for log_entry, match in rows.values_list("log_entry", way).distinct():
            matches.setdefault(log_entry, set()).add(match)
    fouls = {offence.log_entry: offence.id for offence in state.offences}
    riders = {summary.id: state.riders(summary) for summary in state.matches}
    return [
        {
            "log_entry": log_entry,
            "matches": [
                {"id": match, "riders": riders.get(match, [])}
                for match in sorted(matches.get(log_entry.pk, ()))
            ],
            "foul": fouls.get(log_entry.pk),
        }
        for log_entry in log_entries
    ]


@require_safe
def match(request: HttpRequest, ctx: ActionContext, match: int) -> HttpResponse:
    if not (replay := MatchReplay.of(ctx.scope, match)):
        return gone(request, ctx, "chronicle")
    sheet = MatchSheet(TournamentState(ctx.scope), replay, in_full=True)
    return console_page(request, ctx, "match", {"match": sheet})
