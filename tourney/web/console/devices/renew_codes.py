"""Dialogs that replace an access code or link, after saying who will lose access."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse

from tourney.core.access import codes, identity
from tourney.core.log.actions import ActionContext
from tourney.web.commands import command
from tourney.web.forms.base import CommandForm


class PlayersForm(CommandForm):
    title = "Renew the players' code?"
    lead = (
        "The old code and every printed join card stop working. Phones that hold a knight carry "
        "on, so first free any seat that is in the wrong hands. Guests scan the new code, and keep "
        "their places."
    )
    submit = "Renew the code"


class CardsForm(CommandForm):
    title = "Renew the join cards?"
    lead = (
        "Every card printed so far stops working. Players who have joined keep their seats. Print "
        "new cards for the others."
    )
    submit = "Renew the cards"


class SpectatorsForm(CommandForm):
    title = "Renew the spectators' address?"
    lead = (
        "Everyone who watches at the old address is shut out, and links to the keepsakes there "
        "stop working. Players' phones reload and carry on."
    )
    submit = "Renew the address"


class BoardForm(CommandForm):
    title = "Renew the board's address?"
    lead = (
        "Every board and overlay that is open is shut out, so open them again from this page. Any "
        "marshals need their new links. The board shows the players' code, so if a stranger has "
        "seen it, renew that next."
    )
    submit = "Renew the address"


class LinkForm(CommandForm):
    title = "Renew your console link?"
    lead = (
        "The old link stops working for all your tournaments, and every other browser is signed "
        "out. This one stays signed in, and Tourney prints the new link in its terminal. Whoever "
        "had the old link could read the other codes here, so renew those next."
    )
    submit = "Renew my link"


VIEWS = {
    "players": command(partial(codes.renew_code, field="join_code"), PlayersForm),
    "cards": command(codes.renew_join_cards, CardsForm),
    "spectators": command(partial(codes.renew_code, field="watch_code"), SpectatorsForm),
    "board": command(partial(codes.renew_code, field="board_code"), BoardForm),
}


def renew(request: HttpRequest, ctx: ActionContext, what: str) -> HttpResponse:
    if what == "link" and identity.has_link(request):
        return command(lambda _: identity.renew_link(request), LinkForm)(request, ctx)
    if what not in VIEWS:
        raise Http404
    return VIEWS[what](request, ctx)
