"""The designer of arms: one dialog, which the phone and the console both open."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from knights.actions.arms import assume_arms, objection, require_leave_to_design
from knights.cards import Card, pick
from knights.heraldry import Arms, generate
from knights.heraldry.designing import Layer, palettes
from tourney.core.acts import Act
from tourney.core.commands import CommandForm, refusal
from tourney.core.edits import EditForm, under_lock
from tourney.core.forms import word_field
from tourney.core.refusals import AlreadyDone, Refused


class ArmsForm(CommandForm):
    arms = forms.CharField(label="Arms", max_length=100)

    def clean_arms(self) -> Arms:
        try:
            return Arms.parse(self.cleaned_data["arms"])
        except ValueError:
            raise forms.ValidationError("No herald would grant those.") from None


class SketchForm(ArmsForm):
    layer = word_field(Layer, "Layer")
    surprise = forms.BooleanField(required=False)


class SaveArmsForm(EditForm, ArmsForm):
    def prepare(self, current: str) -> None:
        self.initial = {"arms": current}

    def describe(self, field: forms.BoundField) -> str:
        return f"“{Arms.parse(field.initial).blazon}”"


@require_http_methods(["GET", "POST"])
@under_lock
def designer(request: HttpRequest, act: Act, knight: int) -> HttpResponse:
    """The sketch lives in the address, so nothing is stored until it is posted."""
    try:
        known = require_leave_to_design(act, knight)
        who = pick(known, knight)
        if request.method == "GET":
            return _draw(request, act, who, known, request.GET.dict())
        form = SaveArmsForm(act, request.POST, current=who.true_arms.code)
        if not form.is_valid() and form.is_stale:
            return _draw(request, act, who, known, {"arms": form["arms"].data}, form)
        assume_arms(act, knight=knight, **form.arguments())
    except AlreadyDone:
        pass
    except Refused as reason:
        return refusal(reason)
    return HttpResponse(status=204)


def _draw(
    request: HttpRequest,
    act: Act,
    who: Card,
    known: dict[int, Card],
    query: dict[str, Any],
    posted: SaveArmsForm | None = None,
) -> HttpResponse:
    """Draw a sketch. Each one hands on `was`, the arms that the designer was opened with."""
    sketch = SketchForm(act, {"arms": who.true_arms.code, "layer": Layer.FIELD} | query).arguments()
    arms = sketch["arms"]
    if sketch["surprise"]:
        arms = generate(act.rng, [arms, *(other.arms for other in known.values())])
    context = {
        "form": posted or SaveArmsForm(act, current=query.get("was", who.true_arms.code)),
        "knight": who,
        "arms": arms,
        "layer": sketch["layer"],
        "layers": list(Layer),
        "palettes": palettes(arms, sketch["layer"]),
        "objection": objection(arms, who, known.values()),
    }
    return render(request, "knights/designer.html", context)
