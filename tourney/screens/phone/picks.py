"""The knights that a phone can pick, and what has become of its request for a held one."""

from dataclasses import dataclass

from knights import seats
from knights.models import SeatRequest
from tourney.core.acts import Act
from tourney.screens.public import PublicKnight


@dataclass(frozen=True)
class Pick:
    knight: PublicKnight
    needs_approval: bool
    request: SeatRequest | None


def picks(act: Act, knights: list[PublicKnight]) -> list[Pick]:
    stranded = {seat.knight_id for seat in seats.held(act.tournament) if seat.is_stranded}
    own = seats.requests(act.tournament, phone=act.actor.phone) if stranded else []
    asked = {request.seat.knight_id: request for request in own}
    return [Pick(knight, knight.id in stranded, asked.get(knight.id)) for knight in knights]
