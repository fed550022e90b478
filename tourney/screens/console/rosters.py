"""Bringing a roster: the file or pasted table, its preview, and the template."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from knights.actions.roster import add_knights
from knights.forms.roster import RosterForm
from knights.rosters.columns import NEEDED
from knights.rosters.reading import Line, Roster, letters, shown
from knights.rosters.template import template
from tourney.core.acts import Act
from tourney.core.refusals import attempt
from tourney.screens.console.frame import console_page
from tourney.screens.downloads import CSV, download


@dataclass(frozen=True)
class Cell:
    at: int
    title: str
    text: str
    problem: str = ""
    was: str = ""
    """What the file said, if that was read as something else."""
    is_filled: bool = False


def page(request: HttpRequest, act: Act) -> HttpResponse:
    if request.method != "POST":
        return console_page(request, act, "roster", {"form": RosterForm(act.sight)})
    form = RosterForm(act.sight, request.POST, request.FILES)
    if form.is_valid() and form.roster and not form.roster.problems and "bring" in request.POST:
        if not (reason := attempt(add_knights, act, arrivals=form.arrivals())):
            return redirect("console:knights", act.tournament.pk)
        form.add_error(None, str(reason))
    elif act.is_done:
        # The second half of a double tap finds every name taken, by the first.
        return redirect("console:knights", act.tournament.pk)
    preview = _preview(form.roster) if form.roster else {}
    return console_page(request, act, "roster", {"form": form} | preview)


@require_safe
def blank(request: HttpRequest, act: Act) -> HttpResponse:
    return download(template(RosterForm(act.sight).columns), "roster.csv", CSV)


def _preview(roster: Roster) -> dict[str, Any]:
    """The rows with problems come first, since they are what the DM must see to."""
    troubled = {at for line in (roster.headings, *roster.lines) for at in line.problems}
    places = sorted(roster.used.keys() | {at for at in troubled if at is not None})
    filled = [column for column in roster.filled if column not in roster.used.values()]
    keys = [column.key for column in roster.used.values()]
    return {
        "roster": roster,
        "problems": len(roster.problems),
        "headings": [
            {
                "at": at,
                "letters": letters(at),
                "title": (column := roster.used.get(at)) and column.title,
                "problem": roster.headings.problems.get(at),
                "may_go": at in troubled
                and not (column and column.key in NEEDED and keys.count(column.key) == 1),
            }
            for at in places
        ]
        + [{"title": column.title} for column in filled],
        "rows": [
            (line, line.problems.get(None), _cells(roster, line, places, [c.key for c in filled]))
            for line in sorted(roster.lines, key=lambda line: not line.problems)
        ],
    }


def _cells(roster: Roster, line: Line, places: list[int], filled: list[str]) -> list[Cell]:
    read = line.entrant.stored() if line.entrant else {}
    cells = []
    for at in places:
        typed, key = line.cell(at), roster.used[at].key if at in roster.used else ""
        text = shown(read[key]) if key in read else typed
        was = typed if typed.casefold() != text.casefold() else ""
        cells.append(
            Cell(at, roster.headings.cell(at), text, line.problems.get(at, ""), was, not typed)
        )
    return cells + [Cell(0, key, shown(read.get(key)), is_filled=True) for key in filled]
