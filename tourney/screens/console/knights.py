"""The roll of knights, and a knight's sheet."""

from collections.abc import Callable
from random import Random
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from knights import heraldry
from knights.actions.entry import admissible, fee_for, receive_knight, why_not_admit
from knights.actions.roster import Arrival, revise_knight
from knights.cards import cards, chest
from knights.forms import KnightForm, NewKnightForm, SheetForm
from knights.heraldry import Arms
from knights.rules.classes import JoustingClass, entry_fee
from knights.rules.sheet import SHEETS, Sheet
from lists.field import Field
from lists.rules.registry import SYSTEMS
from lists.standings import record
from tourney.core.acts import Act
from tourney.core.refusals import AlreadyDone, Refused
from tourney.screens.console.frame import console_page

ARMS_OFFERED = 8
FIRST_LEVEL = 5


@require_safe
def roster(request: HttpRequest, act: Act) -> HttpResponse:
    field = Field(act.sight)
    knights = sorted(
        field.knights.values(), key=lambda k: (-k.jousting_class.order, not k.is_player)
    )
    rows = [
        {
            "knight": knight,
            "record": record(field, knight),
            "fee": fee_for(knight, act.customs),
            "why_not": "" if knight.entry else why_not_admit(knight, act.customs),
        }
        for knight in knights
    ]
    waiting = admissible(field.knights, act.customs)
    context = {"rows": rows, "chest": chest(act.sight), "admissible": waiting}
    return console_page(request, act, "knights", context)


def new(request: HttpRequest, act: Act) -> HttpResponse:
    def save(who: dict[str, Any], sheet: Sheet) -> None:
        arrival = Arrival(who["name"], sheet, who["is_player"], who["arms"], who["purse"])
        receive_knight(act, arrival=arrival, enter=who["enter"])

    return _sheet_page(request, act, NewKnightForm(request.POST or None), _blank(act), save)


def edit(request: HttpRequest, act: Act, knight: int) -> HttpResponse:
    if not (old := cards(act.sight, [knight]).get(knight)):
        raise Http404

    def save(who: dict[str, Any], sheet: Sheet) -> None:
        who["arms"] = who["arms"] or old.arms
        revise_knight(act, knight=knight, sheet=sheet, **who)

    initial = {"name": old.name, "is_player": old.is_player, "arms": old.arms.code}
    form = KnightForm(request.POST or None, initial=initial)
    return _sheet_page(request, act, form, old.sheet, save, {"knight": old})


@require_POST
def working(request: HttpRequest, act: Act) -> HttpResponse:
    """The derived numbers of a sheet that is still being typed."""
    form = SheetForm(_blank(act), request.POST)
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
    start: Sheet,
    save: Callable[[dict[str, Any], Sheet], None],
    context: dict[str, Any] | None = None,
) -> HttpResponse:
    sheet = SheetForm(start, request.POST or None)
    if all([who.is_valid(), sheet.is_valid()]):
        try:
            save(who.cleaned_data, sheet.value)
        except AlreadyDone:
            pass
        except Refused as reason:
            who.add_error(None, str(reason))
        if not who.errors:
            again = "another" in request.POST
            return redirect("console:new_knight" if again else "console:knights", act.tournament.pk)
    context = (context or {}) | _figures(act, sheet, sheet.value if sheet.is_valid() else start)
    context |= {"who": who, "sheet": sheet, "offered": _arms_to_offer(act, who["arms"].value())}
    return console_page(request, act, "knight", context)


def _blank(act: Act) -> Sheet:
    return SHEETS[act.sight.proclamation.rules].stock(FIRST_LEVEL, Random(FIRST_LEVEL))


def _figures(act: Act, form: SheetForm, sheet: Sheet) -> dict[str, Any]:
    system = SYSTEMS[act.sight.proclamation.rules]
    worked = system.figures(sheet, system.options.model_validate(act.sight.proclamation.options))
    return {
        "figures": [
            (sheet.FIGURES[key], figure, form[f"overrule_{key}"]) for key, figure in worked.items()
        ],
        "jousting_class": JoustingClass.for_level(sheet.level),
        "fee": entry_fee(sheet.level, act.customs.fee_rate),
    }


def _arms_to_offer(act: Act, chosen: str | None) -> list[Arms]:
    """The arms already chosen, if any, and then some that nobody bears."""
    taken = [knight.arms for knight in cards(act.sight).values()]
    try:
        offered = [Arms.parse(chosen or "")]
    except ValueError:
        offered = []
    while len(offered) < ARMS_OFFERED:
        offered.append(heraldry.generate(act.rng, taken + offered))
    return offered
