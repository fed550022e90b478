"""What every page of the console tells the DM about phones that cannot get in."""

from functools import cached_property

from knights import seats
from knights.cards import cards
from knights.models import SeatRequest
from tourney.core.capacity import CAPACITY
from tourney.core.sight import Sight


class SeatAlerts:
    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self.full_at = CAPACITY.phones if CAPACITY.is_full else None

    @cached_property
    def address_has_changed(self) -> bool:
        return seats.awaits_a_rescan(self._sight.tournament)

    @cached_property
    def requests(self) -> list[tuple[SeatRequest, str]]:
        """Each with the names of all the knights that approving it would hand over."""
        if not (waiting := seats.requests(self._sight.tournament, is_refused=False)):
            return []
        knights, held = cards(self._sight), seats.held(self._sight.tournament)

        def names(phone: str) -> str:
            return " and ".join(knights[s.knight_id].name for s in held if s.phone == phone)

        return [(request, names(request.seat.phone)) for request in waiting]
