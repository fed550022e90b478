"""The roll of knights, and the grid for editing many at once."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from knights.actions.entry import fee_for, held, sponsored, why_not_admit
from knights.actions.roster import revise_knights
from knights.cards import cards, chest
from knights.forms.sheets import GridRow
from lists.field import Field
from lists.standings import record
from lists.titles import State, contests
from tourney.core.acts import Act
from tourney.core.edits import under_lock
from tourney.core.refusals import attempt
from tourney.screens.console.frame import console_page

GRID_ROWS = 50


@require_safe
def page(request: HttpRequest, act: Act) -> HttpResponse:
    field = Field(act.sight)
    knights = sorted(
        field.knights.values(), key=lambda k: (not k.is_player, -k.jousting_class.order)
    )
    rows = [
        {
            "knight": knight,
            "record": record(field, knight),
            "fee": fee_for(knight, act.customs),
            "why_not": "" if knight.entry else why_not_admit(knight, act.customs),
            "flags": knight.flags(act.customs),
            "is_riding": field.is_riding(knight),
        }
        for knight in knights
    ]
    waiting = [knight for knight in knights if knight.is_at_the_gate]
    context = {
        "rows": rows,
        "chest": chest(act.sight),
        "waiting": waiting,
        "sponsored": sponsored(act.sight),
        "is_closed": field.is_closed,
        "held": held(field.knights, act.customs),
        "alone": [c for c in contests(field).values() if c.state is State.ALONE and not waiting],
    }
    return console_page(request, act, "knights", context)


@under_lock
def grid(request: HttpRequest, act: Act) -> HttpResponse:
    knights = Paginator(list(cards(act.sight).values()), GRID_ROWS).get_page(
        request.GET.get("page")
    )
    rows = [GridRow(knight, request.POST) for knight in knights]
    refusal = ""
    if [row for row in rows if row.has_errors]:
        refusal = "Nothing was saved. Check the boxes marked below."
    elif request.method == "POST":
        revisions = {row.knight.id: new for row in rows if (new := row.revision())}
        if not revisions or not (reason := attempt(revise_knights, act, revisions=revisions)):
            return redirect("console:knights", act.tournament.pk)
        refusal = str(reason)
    return console_page(request, act, "grid", {"rows": rows, "pages": knights, "refusal": refusal})
