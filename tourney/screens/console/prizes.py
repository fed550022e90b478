"""Titles, the ceremony, ransoms and debts; and one knight's statement."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from knights.cards import chest
from lists.field import Field
from lists.outfits import outfits
from lists.standings import record
from tourney.core.acts import Act
from tourney.prizes.own_wagers import own_offers
from tourney.prizes.programme import Programme
from tourney.prizes.statements import Statement, named_cases, owings
from tourney.screens.console.frame import console_page, gone


@require_safe
def page(request: HttpRequest, act: Act) -> HttpResponse:
    field = Field(act.sight)
    latest_first = named_cases(field)[::-1]
    context = {
        "field": field,
        "programme": Programme(field),
        "chest": chest(act.sight),
        "claims": [named for named in latest_first if named.case.is_open],
        "settled": [named for named in latest_first if not named.case.is_open],
        "debts": owings(field),
    }
    return console_page(request, act, "prizes", context)


@require_safe
def statement(request: HttpRequest, act: Act, knight: int) -> HttpResponse:
    field = Field(act.sight)
    if not (who := field.knights.get(knight)):
        return gone(request, act, "knights")
    context = {
        "knight": who,
        "record": record(field, who),
        "statement": Statement(field, who),
        "own_wagers": own_offers(field, who),
        "outfits": outfits(field, who),
        "flags": who.flags(act.customs),
        "offences": [offence for offence in field.offences if offence.knight == knight],
        "matches": [(f, field.riders(f)) for f in field.ridden if knight in f.knights],
    }
    return console_page(request, act, "statement", context)
