"""Lists the characters that a phone can pick, with its request for any seat that is held."""

from collections.abc import Sequence
from dataclasses import dataclass

from knights.models import SeatRequest
from knights.selectors.seats import held_seats, seat_requests
from tourney.core.log.actions import ActionContext
from tourney.stands.selectors.stands import GuestState
from tourney.web.public.facts import PublicKnight


@dataclass(frozen=True)
class Pick:
    character: PublicKnight | GuestState
    needs_approval: bool
    request: SeatRequest | None


def picks(ctx: ActionContext, characters: Sequence[PublicKnight | GuestState]) -> list[Pick]:
    held = held_seats(ctx.tournament) if characters else []
    stranded = {seat.character_id for seat in held if seat.is_stranded}
    own = seat_requests(ctx.tournament, phone=ctx.actor.phone) if stranded else []
    asked = {request.seat.character_id: request for request in own}
    return [Pick(who, who.id in stranded, asked.get(who.id)) for who in characters]
