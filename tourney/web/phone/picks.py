"""Lists the knights that a phone can pick, with its request for any seat that is held."""

from dataclasses import dataclass

from knights.models import SeatRequest
from knights.selectors.seats import held_seats, seat_requests
from tourney.core.log.actions import ActionContext
from tourney.web.public import PublicKnight


@dataclass(frozen=True)
class Pick:
    knight: PublicKnight
    needs_approval: bool
    request: SeatRequest | None


def picks(ctx: ActionContext, knights: list[PublicKnight]) -> list[Pick]:
    stranded = {seat.knight_id for seat in held_seats(ctx.tournament) if seat.is_stranded}
    own = seat_requests(ctx.tournament, phone=ctx.actor.phone) if stranded else []
    asked = {request.seat.knight_id: request for request in own}
    return [Pick(knight, knight.id in stranded, asked.get(knight.id)) for knight in knights]
