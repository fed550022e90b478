"""Alerts, shown on every console page, about phones that cannot join."""

from functools import cached_property

from knights.models import SeatRequest
from knights.selectors.knights import knight_states
from knights.selectors.seats import held_seats, needs_rescan, seat_requests
from tourney.core.live.capacity import CAPACITY
from tourney.core.log.scope import ReadScope
from tourney.engine.names import listed
from tourney.stands.selectors.stands import Stands


class SeatAlerts:
    def __init__(self, scope: ReadScope) -> None:
        self._scope = scope
        self.full_at = CAPACITY.phones if CAPACITY.is_full else None

    @cached_property
    def address_has_changed(self) -> bool:
        return needs_rescan(self._scope.tournament)

    @cached_property
    def requests(self) -> list[tuple[SeatRequest, str]]:
        """List the pending requests, each with the characters that approval would hand over."""
        if not (waiting := seat_requests(self._scope.tournament, is_refused=False)):
            return []
        scope, held = self._scope, held_seats(self._scope.tournament)
        known = {g.id: g.approved_name or "a guest" for g in Stands(scope).guests.values()}
        known |= {knight.id: knight.name for knight in knight_states(scope).values()}

        def names(phone: str) -> str:
            return listed([known[seat.character_id] for seat in held if seat.phone == phone])

        return [(request, names(request.seat.phone)) for request in waiting]
