"""A tournament's name, customs and rule options, as a form."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from lists.field import Field
from lists.rules.combat import AnySystem
from lists.terms import rules_in_force
from tourney.core.actions import amend_proclamation
from tourney.core.acts import Act
from tourney.core.edits import EditForm, under_lock
from tourney.core.forms import SchemaForm, name_field
from tourney.core.refusals import attempt
from tourney.core.rules.customs import Customs
from tourney.core.rules.schema import Schema
from tourney.screens.console.frame import console_page


class NameForm(EditForm):
    name = name_field(label="Name of the tournament")


class ProclamationForms:
    def __init__(
        self, data: Any, name: str, system: AnySystem, options: Schema, customs: Customs
    ) -> None:
        self.name = NameForm(data, initial={"name": name})
        self.system = system
        asked = Customs.model_fields.keys() - (() if system.has_lance_heads else {"lances"})
        self.customs = SchemaForm(customs, data, prefix="customs", only=asked)
        self.options = SchemaForm(options, data, prefix="options")
        self.parts = (self.name, self.customs, self.options)

    def is_valid(self) -> bool:
        return all([self.name.is_valid(), self.customs.is_valid(), self.options.is_valid()])

    def values(self) -> dict[str, Any]:
        return {
            "name": self.name.cleaned_data["name"],
            "customs": self.customs.value,
            "options": self.options.value,
        }


@under_lock
def edit(request: HttpRequest, act: Act) -> HttpResponse:
    name = act.sight.proclamation.name
    form = ProclamationForms(request.POST or None, name, *rules_in_force(act.sight), act.customs)
    if form.is_valid():
        if not (reason := attempt(amend_proclamation, act, **form.values())):
            return redirect("console:lists", act.tournament.pk)
        form.name.add_error("name", str(reason))
    return console_page(
        request, act, "customs", {"form": form, "event": Field(act.sight).events[-1]}
    )
