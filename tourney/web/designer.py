"""The designer of arms: one dialog, which the phone and the console both open."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from knights.actions.arms import assume_arms, require_leave_to_design
from knights.heraldry import Arms, generate
from knights.heraldry.designing import Layer, palettes
from knights.selectors.arms import objection
from knights.selectors.knights import KnightState, pick
from tourney.core.errors import AlreadyDone, Refused
from tourney.core.log.actions import ActionContext
from tourney.web.commands import CommandForm, refusal
from tourney.web.forms.edits import EditForm, under_lock
from tourney.web.forms.fields import word_field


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
def designer(request: HttpRequest, ctx: ActionContext, knight: int) -> HttpResponse:
    """The sketch lives in the address, so nothing is stored until it is posted."""
    try:
        known = require_leave_to_design(ctx, knight)
        who = pick(known, knight)
        if request.method == "GET":
            return _draw(request, ctx, who, known, request.GET.dict())
        form = SaveArmsForm(ctx, request.POST, current=who.true_arms.code)
        if not form.is_valid() and form.is_stale:
            return _draw(request, ctx, who, known, {"arms": form["arms"].data}, form)
        assume_arms(ctx, knight=knight, **form.arguments())
    except AlreadyDone:
        pass
    except Refused as reason:
        return refusal(reason)
    return HttpResponse(status=204)


def _draw(
    request: HttpRequest,
    ctx: ActionContext,
    who: KnightState,
    known: dict[int, KnightState],
    query: dict[str, Any],
    posted: SaveArmsForm | None = None,
) -> HttpResponse:
    """Draw a sketch. Each one hands on `was`, the arms that the designer was opened with."""
    sketch = SketchForm(ctx, {"arms": who.true_arms.code, "layer": Layer.FIELD} | query).arguments()
    arms = sketch["arms"]
    if sketch["surprise"]:
        arms = generate(ctx.rng, [arms, *(other.arms for other in known.values())])
    context = {
        "form": posted or SaveArmsForm(ctx, current=query.get("was", who.true_arms.code)),
        "knight": who,
        "arms": arms,
        "layer": sketch["layer"],
        "layers": list(Layer),
        "palettes": palettes(arms, sketch["layer"]),
        "objection": objection(arms, who, known.values()),
    }
    return render(request, "knights/designer.html", context)
