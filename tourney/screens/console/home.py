"""The first page, and the ways to begin."""

from random import SystemRandom
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from knights.actions.roster import Arrival
from knights.cards import cards
from knights.rules.classes import JoustingClass
from knights.stock import ALLYCIA, SCUD, generated
from lists.field import Field
from lists.forms import lances_field
from lists.rules.registry import DEFAULT_RULES, SYSTEMS
from tourney.core import access
from tourney.core.actions import founded_by, founding
from tourney.core.commands import tap_key
from tourney.core.models import Tournament
from tourney.core.refusals import AlreadyDone
from tourney.core.rules.customs import Customs, LanceHead
from tourney.core.sight import Sight
from tourney.screens import starts
from tourney.screens.console.customs import ProclamationForms
from tourney.screens.guards import dm_only

RECENT = 8


@require_safe
def sign_in(request: HttpRequest, key: str) -> HttpResponse:
    if not access.sign_in(request, key):
        raise PermissionDenied
    if "sample" in request.GET:
        return _console(Tournament.objects.filter(is_sample=True).first())
    return redirect("home")


@dm_only
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    fields = [Field(Sight(tournament)) for tournament in Tournament.objects.all()]
    context = {"recent": fields[:RECENT], "older": fields[RECENT:], "heroes": [ALLYCIA, SCUD]}
    return render(request, "screens/console/home.html", context)


@dm_only
@require_POST
def sample(request: HttpRequest) -> HttpResponse:
    return _console(starts.sample())


@dm_only
def new_tournament(request: HttpRequest) -> HttpResponse:
    options = SYSTEMS[DEFAULT_RULES].options()
    form = ProclamationForms(request, "", options, Customs())
    if not form.is_valid():
        return render(request, "screens/console/new_tournament.html", {"form": form})
    try:
        with founding(rules=DEFAULT_RULES, key=tap_key(request), **form.values()) as act:
            pass
    except AlreadyDone:
        return _console(founded_by(tap_key(request)))
    return _console(act.tournament)


class OneOffForm(forms.Form):
    red = forms.ChoiceField(label="Knight", initial="allycia")
    blue = forms.ChoiceField(label="Against", initial="scud")
    lances = lances_field()

    def __init__(self, data: Any) -> None:
        super().__init__(data, initial={"lances": LanceHead.SHARP})
        self.known = {"allycia": ALLYCIA, "scud": SCUD}
        names = {ALLYCIA.name, SCUD.name}
        for tournament in Tournament.objects.all()[:RECENT]:
            sight = Sight(tournament)
            for k in cards(sight).values() if sight.proclamation.rules == DEFAULT_RULES else ():
                if k.is_player and k.name not in names:
                    names.add(k.name)
                    self.known[str(k.id)] = Arrival(k.name, k.sheet, True, k.arms, k.purse)
        choices = [
            *((key, f"{k.name}, {k.sheet.calling}") for key, k in self.known.items()),
            *(
                (c.value, f"A stranger: {c}, level {c.levels[0]}–{c.levels[-1]}")
                for c in JoustingClass
            ),
        ]
        for name in ("red", "blue"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices

    def riders(self) -> list[Arrival]:
        riders: list[Arrival] = []
        for key in (self.cleaned_data["red"], self.cleaned_data["blue"]):
            if key in self.known:
                riders.append(self.known[key])
            else:
                taken = [knight.name for knight in (*riders, *self.known.values())]
                riders += generated(DEFAULT_RULES, [JoustingClass(key)], SystemRandom(), taken)
        return riders

    def clean(self) -> None:
        red, blue = self.cleaned_data.get("red"), self.cleaned_data.get("blue")
        if red == blue and red in self.known:
            self.add_error("blue", "Choose two different knights.")


@dm_only
def one_off(request: HttpRequest) -> HttpResponse:
    form = OneOffForm(request.POST or None)
    if not form.is_valid():
        return render(request, "screens/console/one_off.html", {"form": form})
    red, blue = form.riders()
    key, at_once = tap_key(request), "prepare" not in request.POST
    try:
        tournament = starts.one_off(
            red, blue, form.cleaned_data["lances"], at_once=at_once, key=key
        )
    except AlreadyDone:
        return _console(founded_by(key))
    return _console(tournament) if at_once else redirect("console:knights", tournament.pk)


def _console(tournament: Tournament | None) -> HttpResponse:
    return redirect("console:lists", tournament.pk) if tournament else redirect("home")
