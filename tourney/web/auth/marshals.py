"""The marshal's sign-in view, and the decorator for routes that marshals share with the DM."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tourney.core.access.identity import is_dm, own_tournaments
from tourney.core.access.marshals import marshal
from tourney.core.log.actions import ActionContext
from tourney.core.models import Tournament
from tourney.web.auth.guards import for_dm, snapshot_if_safe
from tourney.web.commands import View, idempotency_key
from tourney.web.errors import MarshalLinkRevoked


def _as_marshal(request: HttpRequest, tournament: int, key: str) -> ActionContext:
    found = Tournament.objects.filter(pk=tournament).first()
    if not found or not (actor := marshal(found, key)):
        raise MarshalLinkRevoked
    return ActionContext(found, actor, idempotency_key(request))


@require_safe
def sign_in(request: HttpRequest, key: str, tournament: int) -> HttpResponse:
    ctx = _as_marshal(request, tournament, key)
    request.session["marshal"] = {str(tournament): key}
    return redirect("console:list", tournament, ctx.actor.marshal_of)


def for_dm_or_marshal(view: View) -> View:
    """Admit the DM or a marshal. Each action checks that a marshal keeps to his own list."""
    as_dm = for_dm(view)

    @wraps(view)
    def guarded(request: HttpRequest, tournament: int, **ids: Any) -> HttpResponse:
        key = request.session.get("marshal", {}).get(str(tournament), "")
        if not key or (is_dm(request) and own_tournaments(request).filter(pk=tournament).exists()):
            return as_dm(request, tournament=tournament, **ids)
        with snapshot_if_safe(request):
            return view(request, _as_marshal(request, tournament, key), **ids)

    return never_cache(guarded)
