"""A correction takes two posts: the first shows its consequences, and the second makes it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tourney.core.acts import Act
from tourney.core.commands import CommandForm, View, command, refusal
from tourney.core.edits import EditForm
from tourney.core.refusals import AlreadyDone, Refused
from tourney.core.storage import holding
from tourney.screens.console.consequences import preview


def previewed(action: Callable[..., object], form: type[CommandForm]) -> View:
    """A command whose first post only shows the consequences. The second must name the same."""
    plain = command(action, form)

    def view(request: HttpRequest, act: Act, **ids: Any) -> HttpResponse:
        if request.method != "POST":
            return plain(request, act, **ids)
        with holding(act.tournament):
            try:
                bound = form(act, request.POST, **ids)
                if isinstance(bound, EditForm) and not bound.is_valid() and bound.is_stale:
                    return render(request, form.template, {"form": bound})
                found = preview(act, lambda: action(act, **ids, **bound.arguments()))
            except AlreadyDone:
                return HttpResponse(status=204)
            except Refused as reason:
                return refusal(reason)
            if request.POST.get("confirm") == found.digest:
                return plain(request, act, **ids)
        return render(request, "screens/console/preview.html", {"form": bound, "preview": found})

    return view
