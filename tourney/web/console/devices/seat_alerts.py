"""Alerts, shown on every console page, about phones that cannot join."""

from functools import cached_property

from knights.models import SeatRequest
from knights.selectors.knights import knight_states
from knights.selectors.seats import held_seats, needs_rescan, seat_requests
from tourney.core.live.capacity import CAPACITY
from tourney.core.log.scope import ReadScope


class SeatAlerts:
    def __init__(self, scope: ReadScope) -> None:
        self._scope = scope
        self.full_at = CAPACITY.phones if CAPACITY.is_full else None

    @cached_property
    def address_has_changed(self) -> bool:
        return needs_rescan(self._scope.tournament)

    @cached_property
    def requests(self) -> list[tuple[SeatRequest, str]]:
        """List the pending requests, each with the knights that approval would hand over."""
        if not (waiting := seat_requests(self._scope.tournament, is_refused=False)):
            return []
        knights, held = knight_states(self._scope), held_seats(self._scope.tournament)

        def names(phone: str) -> str:
            return " and ".join(knights[s.knight_id].name for s in held if s.phone == phone)

        return [(request, names(request.seat.phone)) for request in waiting]
