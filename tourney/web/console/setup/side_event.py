"""Views that edit the side event held beside the jousts: its options, and a knight's sheet."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from lists.actions.purchases import set_side_options, write_side_sheet
from lists.selectors.state import TournamentState
from tourney.core.errors import try_action
from tourney.core.log.actions import ActionContext
from tourney.web.console.layout import console_page, redirect_missing
from tourney.web.forms.edits import lock_on_post
from tourney.web.forms.fields import SchemaForm
from tourney.web.forms.knights.sheets import SheetForm


@lock_on_post
def sheet(request: HttpRequest, ctx: ActionContext, knight: int) -> HttpResponse:
    state = TournamentState(ctx.scope)
    who, event = state.knights.get(knight), state.events[-1]
    if not who or not event.is_beside:
        return redirect_missing(request, ctx, "knights")
    form = SheetForm(start := event.card(who).sheet, request.POST or None)
    is_stock = event.system.key not in who.other_sheets
    context = {
        "heading": f"{who.true_name}: {event.system.event}",
        "lead": "This is a stock sheet for that level, until you write over it." * is_stock,
        "cautions": event.system.sheet_warnings(start, event.options),
        "back": reverse("console:statement", args=[ctx.tournament.pk, knight]),
    }
    return _form_page(
        request, ctx, form, lambda: write_side_sheet(ctx, knight=knight, sheet=form.value), context
    )


@lock_on_post
def options(request: HttpRequest, ctx: ActionContext) -> HttpResponse:
    event = TournamentState(ctx.scope).events[-1]
    if not event.is_beside:
        return redirect_missing(request, ctx, "customs")
    form = SchemaForm(event.options, request.POST or None)
    context = {
        "heading": f"Options of {event.system.title}",
        "lead": "A match in which a die has been cast keeps its rules.",
        "back": reverse("console:customs", args=[ctx.tournament.pk]),
    }
    return _form_page(
        request, ctx, form, lambda: set_side_options(ctx, options=form.value), context
    )


def _form_page(
    request: HttpRequest,
    ctx: ActionContext,
    form: SchemaForm[Any],
    save: Callable[[], None],
    context: dict[str, Any],
) -> HttpResponse:
    if form.is_valid():
        if not (reason := try_action(save)):
            return redirect(context["back"])
        form.add_error(None, str(reason))
    return console_page(request, ctx, "side_event", context | {"form": form})
