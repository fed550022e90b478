"""Bringing a roster: the file or pasted table, its preview, and the template."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from knights.actions.roster import add_knights
from knights.rosters.files import as_line
from knights.rosters.lines import letters
from knights.rosters.preview import Preview
from knights.rosters.reading import Roster
from knights.rosters.template import template
from tourney.core.errors import try_action
from tourney.core.log.actions import ActionContext
from tourney.web.console.layout import console_page
from tourney.web.files.downloads import CSV, download
from tourney.web.forms.knights.roster import RosterForm


def page(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
    if request.method != "POST":
        return console_page(request, ctx, "roster", {"form": RosterForm(ctx.scope)})
    form = RosterForm(ctx.scope, request.POST, request.FILES)
    if form.is_valid() and form.is_confirmed:
        if not (reason := try_action(add_knights, ctx, arrivals=form.arrivals())):
            return redirect("console:knights", ctx.tournament.pk)
        form.add_error(None, str(reason))
    elif ctx.is_done:
        # The second half of a double tap finds every name taken, by the first.
        return redirect("console:knights", ctx.tournament.pk)
    preview = _preview(form.roster) if form.roster else {}
    return console_page(request, ctx, "roster", {"form": form} | preview)


@require_safe
def blank(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
    return download(template(RosterForm(ctx.scope).columns), "roster.csv", CSV)


def _preview(roster: Roster) -> dict[str, Any]:
    """The rows with problems come first, since they are what the DM must see to."""
    preview = Preview(roster)
    return {
        "roster": roster,
        "problems": len(roster.problems),
        "headings": [
            {
                "at": at,
                "letters": letters(at),
                "title": (column := roster.used.get(at)) and column.title,
                "problem": roster.headings.problems.get(at),
                "may_go": at in preview.troubled and not roster.needs_column(at),
            }
            for at in preview.places
        ]
        + [{"title": column.title} for column in preview.added],
        "rows": [
            {
                "line": line,
                "problem": line.problems.get(None),
                "as_typed": None in line.problems and as_line(line.typed),
                "cells": preview.cells(line),
            }
            for line in sorted(roster.lines, key=lambda line: not line.problems)
        ],
    }
