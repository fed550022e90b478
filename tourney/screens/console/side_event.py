"""The pages of the combat that is held beside the jousts: a knight's second sheet, its options."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from knights.forms.sheets import SheetForm
from lists.actions.dealings import set_side_options, write_side_sheet
from lists.field import Field
from tourney.core.acts import Act
from tourney.core.edits import under_lock
from tourney.core.forms import SchemaForm
from tourney.core.refusals import attempt
from tourney.screens.console.frame import console_page, gone


@under_lock
def sheet(request: HttpRequest, act: Act, knight: int) -> HttpResponse:
    field = Field(act.sight)
    who, event = field.knights.get(knight), field.events[-1]
    if not who or not event.is_beside:
        return gone(request, act, "knights")
    form = SheetForm(start := event.card(who).sheet, request.POST or None)
    is_stock = event.system.key not in who.other_sheets
    context = {
        "heading": f"{who.true_name}: {event.system.event}",
        "lead": "This is a stock sheet for that level, until you write over it." * is_stock,
        "cautions": event.system.cautions(start, event.options),
        "back": reverse("console:statement", args=[act.tournament.pk, knight]),
    }
    return _page(
        request, act, form, lambda: write_side_sheet(act, knight=knight, sheet=form.value), context
    )


@under_lock
def options(request: HttpRequest, act: Act) -> HttpResponse:
    event = Field(act.sight).events[-1]
    if not event.is_beside:
        return gone(request, act, "customs")
    form = SchemaForm(event.options, request.POST or None)
    context = {
        "heading": f"Options of {event.system.title}",
        "lead": "A match in which a die has been cast keeps its rules.",
        "back": reverse("console:customs", args=[act.tournament.pk]),
    }
    return _page(request, act, form, lambda: set_side_options(act, options=form.value), context)


def _page(
    request: HttpRequest,
    act: Act,
    form: SchemaForm[Any],
    save: Callable[[], None],
    context: dict[str, Any],
) -> HttpResponse:
    if form.is_valid():
        if not (reason := attempt(save)):
            return redirect(context["back"])
        form.add_error(None, str(reason))
    return console_page(request, act, "side_event", context | {"form": form})
