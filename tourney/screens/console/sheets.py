"""The page on which a knight's sheet is written."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from knights import heraldry
from knights.actions.entry import receive_knight
from knights.actions.roster import revise_knights
from knights.arrivals import Arrival
from knights.cards import cards
from knights.forms.sheets import KnightForm, NewKnightForm, SheetForm
from knights.heraldry import Arms
from knights.rules.classes import JoustingClass, entry_fee
from knights.rules.sheet import SHEETS, Sheet
from lists.field import Field
from lists.terms import rules_in_force
from tourney.core.acts import Act
from tourney.core.edits import under_lock
from tourney.core.forms import SchemaForm
from tourney.core.refusals import attempt
from tourney.screens.console.frame import console_page, gone

ARMS_OFFERED = 8


def new(request: HttpRequest, act: Act) -> HttpResponse:
    form = NewKnightForm(request.POST or None, _blank(act))

    def save(arrival: Arrival) -> None:
        arrival = replace(arrival, purse=form.cleaned_data["purse"])
        receive_knight(act, arrival=arrival, enter=form.cleaned_data["enter"])

    return _sheet_page(request, act, form, Arrival("", _blank(act)), save, {})


@under_lock
def edit(request: HttpRequest, act: Act, knight: int) -> HttpResponse:
    field = Field(act.sight)
    if not (old := field.knights.get(knight)):
        return gone(request, act, "knights")

    def save(arrival: Arrival) -> None:
        revise_knights(act, revisions={knight: replace(arrival, other_sheets=old.other_sheets)})

    initial = {"name": old.true_name, "is_player": old.is_player, "arms": old.true_arms.code}
    form = KnightForm(request.POST or None, initial=initial)
    context = {"knight": old, "is_riding": field.is_riding(old)}
    return _sheet_page(request, act, form, Arrival.of(old), save, context)


@require_POST
def working(request: HttpRequest, act: Act) -> HttpResponse:
    """The derived numbers of a sheet that is still being typed."""
    typed = request.POST.copy()
    form = SheetForm(_blank(act), typed)
    # These figures follow the boxes as they stand on the page, so there is nothing to merge.
    typed.pop(form.snapshot_name, None)
    if not form.is_valid():
        return HttpResponse(status=204)
    return render(request, "knights/sheet.html#figures", _figures(act, form, form.value))


@require_safe
def other_arms(request: HttpRequest, act: Act) -> HttpResponse:
    context = {"offered": _arms_to_offer(act, request.GET.get("arms"))}
    return render(request, "knights/sheet.html#arms", context)


def _sheet_page(
    request: HttpRequest,
    act: Act,
    who: KnightForm,
    start: Arrival,
    save: Callable[[Arrival], None],
    context: dict[str, Any],
) -> HttpResponse:
    sheet = SheetForm(start.sheet, request.POST or None)
    particulars = SchemaForm(start.particulars, request.POST or None, "about")
    if all([who.is_valid(), sheet.is_valid(), particulars.is_valid()]):
        name, is_player, arms = (who.cleaned_data[key] for key in ("name", "is_player", "arms"))
        arrival = Arrival(name, sheet.value, is_player, arms, particulars=particulars.value)
        if reason := attempt(save, arrival):
            who.add_error(None, str(reason))
        else:
            again = "another" in request.POST
            return redirect("console:new_knight" if again else "console:knights", act.tournament.pk)
    context |= _figures(act, sheet, sheet.value if sheet.is_valid() else start.sheet)
    context |= {"particulars": particulars}
    context |= {"who": who, "sheet": sheet, "offered": _arms_to_offer(act, who["arms"].value())}
    return console_page(request, act, "knight", context)


def _blank(act: Act) -> Sheet:
    return SHEETS[act.sight.proclamation.rules].blank()


def _figures(act: Act, form: SheetForm, sheet: Sheet) -> dict[str, Any]:
    system, options = rules_in_force(act.sight)
    worked = system.figures(sheet, options)
    return {
        "figures": [(sheet.FIGURES[key], figure, form.box(key)) for key, figure in worked.items()],
        "cautions": system.cautions(sheet, options),
        "jousting_class": JoustingClass.for_level(sheet.level),
        "fee": entry_fee(sheet.level, act.customs.fee_rate),
    }


def _arms_to_offer(act: Act, chosen: str | None) -> list[Arms]:
    """The arms already chosen, if any, and then some that nobody bears."""
    taken = [knight.true_arms for knight in cards(act.sight).values()]
    try:
        offered = [Arms.parse(chosen or "")]
    except ValueError:
        offered = []
    while len(offered) < ARMS_OFFERED:
        offered.append(heraldry.generate(act.rng, taken + offered))
    return offered
