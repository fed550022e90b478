"""Wraps a correction in two POSTs: the first previews its effects, and the second applies it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tourney.core.errors import AlreadyDone, Refused
from tourney.core.log.actions import ActionContext
from tourney.core.log.locks import lock_tournament
from tourney.flow.corrections import correct
from tourney.web.commands import View, command, refusal_response
from tourney.web.console.history.consequences import preview
from tourney.web.forms.base import CommandForm
from tourney.web.forms.edits import EditForm


def previewed(action: Callable[..., object], form: type[CommandForm]) -> View:
    """Build a view that applies `action` only if the POST confirms the current preview's digest."""

    def view(request: HttpRequest, ctx: ActionContext, **ids: Any) -> HttpResponse:
        voids = request.POST.get("later") == "void"
        correction = partial(correct, correction=action, voids=voids)
        command_view = command(correction, form)
        if request.method != "POST":
            return command_view(request, ctx, **ids)
        with lock_tournament(ctx.tournament):
            try:
                bound = form(ctx, request.POST, **ids)
                if isinstance(bound, EditForm) and not bound.is_valid() and bound.is_stale:
                    return render(request, form.template, {"form": bound})
                effects = preview(ctx, lambda: correction(ctx, **ids, **bound.arguments()))
            except AlreadyDone:
                return HttpResponse(status=204)
            except Refused as reason:
                return refusal_response(reason)
            if request.POST.get("confirm") == effects.digest:
                return command_view(request, ctx, **ids)
        context = {"form": bound, "preview": effects, "voids": voids}
        return render(request, "web/console/correction_preview.html", context)

    return view
