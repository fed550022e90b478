"""Turns an action into a view that answers a POST with 204, or with why it was refused."""

import hashlib
from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from tourney.core.errors import AlreadyDone, Forbidden, InvalidInput, Refused
from tourney.core.log.actions import ActionContext
from tourney.web.forms.base import CommandForm
from tourney.web.forms.edits import EditForm, lock_on_post

View = Callable[..., HttpResponse]


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def idempotency_key(request: HttpRequest) -> str:
    """Hash the page's one-time token, path and form data, so that a double tap runs once."""
    once = request.headers.get("X-Once") or request.POST.get("once")
    if not once:
        return ""
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii((once, request.path, fields)).encode()).hexdigest()


def _shown_price(request: HttpRequest) -> int | None:
    """Read the `price` that the pressed button showed. See `ActionContext.require_price`."""
    try:
        price: int | None = forms.IntegerField(required=False).clean(request.POST.get("price"))
    except forms.ValidationError:
        raise InvalidInput("Give the price as a whole number.") from None
    return price


def refusal_response(reason: Refused) -> HttpResponse:
    status = {Forbidden: 403, InvalidInput: 422}.get(type(reason), 409)
    return HttpResponse(str(reason), status=status, content_type="text/plain; charset=utf-8")


def command(action: Callable[..., object], form: type[CommandForm] = CommandForm) -> View:
    """Build a view that runs `action` with the ids in its URL and the fields of `form`."""

    def view(request: HttpRequest, ctx: ActionContext, **ids: Any) -> HttpResponse:
        bound = None
        try:
            if request.method == "GET" and form.title:
                return render(request, form.template, {"form": form(ctx, **ids)})
            if request.method != "POST":
                return HttpResponseNotAllowed(["POST"])
            ctx.shown_price = _shown_price(request)
            bound = form(ctx, request.POST, **ids)
            action(ctx, **ids, **bound.arguments())
        except AlreadyDone:
            pass
        except Refused as reason:
            if isinstance(bound, EditForm) and bound.is_stale:
                # Render the dialog again, with the user's edits on top of the current values.
                if bound.is_valid():
                    bound.add_error(None, str(reason))
                return render(request, form.template, {"form": bound})
            return refusal_response(reason)
        return HttpResponse(status=204)

    return lock_on_post(view) if issubclass(form, EditForm) else view
