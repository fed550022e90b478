"""The dialog for designing a coat of arms, shared by the phone and the console."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from knights.actions.arms import require_design_permission, set_arms
from knights.heraldry import Arms, generate
from knights.heraldry.designing import Layer, palettes
from knights.selectors.arms import objection
from knights.selectors.knights import KnightState, require_knight
from tourney.core.errors import AlreadyDone, Refused
from tourney.core.log.actions import ActionContext
from tourney.web.commands import refusal_response
from tourney.web.forms.base import CommandForm
from tourney.web.forms.edits import EditForm, lock_on_post
from tourney.web.forms.fields import enum_field, parse_arms


class ArmsForm(CommandForm):
    arms = forms.CharField(label="Arms", max_length=100)

    def clean_arms(self) -> Arms:
        return parse_arms(self.cleaned_data["arms"], "Those arms break the rules of heraldry.")


class DraftForm(ArmsForm):
    layer = enum_field(Layer, "Layer")
    surprise = forms.BooleanField(required=False)


class SaveArmsForm(EditForm, ArmsForm):
    def prepare(self, current: str) -> None:
        self.initial = {"arms": current}

    def describe(self, field: forms.BoundField) -> str:
        return f"“{Arms.parse(field.initial).blazon}”"


@require_http_methods(["GET", "POST"])
@lock_on_post
def designer(request: HttpRequest, ctx: ActionContext, knight: int) -> HttpResponse:
    """Preview arms on GET and save them on POST. The draft lives in the query string."""
    try:
        all_knights = require_design_permission(ctx, knight)
        bearer = require_knight(all_knights, knight)
        if request.method == "GET":
            return _render_draft(request, ctx, bearer, all_knights, request.GET.dict())
        form = SaveArmsForm(ctx, request.POST, current=bearer.true_arms.code)
        if not form.is_valid() and form.is_stale:
            query = {"arms": form["arms"].data}
            return _render_draft(request, ctx, bearer, all_knights, query, form)
        set_arms(ctx, knight=knight, **form.arguments())
    except AlreadyDone:
        pass
    except Refused as reason:
        return refusal_response(reason)
    return HttpResponse(status=204)


def _render_draft(
    request: HttpRequest,
    ctx: ActionContext,
    bearer: KnightState,
    all_knights: dict[int, KnightState],
    query: dict[str, Any],
    posted: SaveArmsForm | None = None,
) -> HttpResponse:
    """Render a draft. Each draft passes on `was`, the arms that the dialog was opened with."""
    defaults = {"arms": bearer.true_arms.code, "layer": Layer.FIELD}
    draft = DraftForm(ctx, defaults | query).arguments()
    arms = draft["arms"]
    if draft["surprise"]:
        arms = generate(ctx.rng, [arms, *(other.arms for other in all_knights.values())])
    context = {
        "form": posted or SaveArmsForm(ctx, current=query.get("was", bearer.true_arms.code)),
        "knight": bearer,
        "arms": arms,
        "layer": draft["layer"],
        "layers": list(Layer),
        "palettes": palettes(arms, draft["layer"]),
        "objection": objection(arms, bearer, all_knights.values()),
    }
    return render(request, "knights/designer.html", context)
