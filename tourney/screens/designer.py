"""The designer of arms: one dialog, which the phone and the console both open."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from knights.actions.arms import assume_arms, objection, require_leave_to_design
from knights.cards import pick
from knights.heraldry import Arms, generate
from knights.heraldry.designing import Layer, palettes
from tourney.core.acts import Act
from tourney.core.commands import CommandForm, command, refusal
from tourney.core.forms import word_field
from tourney.core.refusals import Refused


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


_assume = command(assume_arms, ArmsForm)


def designer(request: HttpRequest, act: Act, knight: int) -> HttpResponse:
    """The sketch lives in the address, so nothing is stored until it is posted."""
    if request.method != "GET":
        return _assume(request, act, knight=knight)
    try:
        known = require_leave_to_design(act, knight)
        who = pick(known, knight)
        start = {"arms": who.true_arms.code, "layer": Layer.FIELD}
        sketch = SketchForm(act, start | request.GET.dict()).arguments()
    except Refused as reason:
        return refusal(reason)
    arms = sketch["arms"]
    if sketch["surprise"]:
        arms = generate(act.rng, [arms, *(other.arms for other in known.values())])
    context = {
        "knight": who,
        "arms": arms,
        "layer": sketch["layer"],
        "layers": list(Layer),
        "palettes": palettes(arms, sketch["layer"]),
        "objection": objection(arms, who, known.values()),
    }
    return render(request, "knights/designer.html", context)
