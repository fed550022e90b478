"""Write new matches together with their slots."""

from collections.abc import Iterable, Sequence

from lists.models import Match, Slot
from tourney.core.log.actions import ActionContext


def write_matches(
    ctx: ActionContext, bookings: Iterable[tuple[Match, Sequence[int]]]
) -> list[Match]:
    """Write each unsaved match, and a slot for each of the knights that come with it."""
    bookings = list(bookings)
    matches = ctx.write_all(match for match, _ in bookings)
    ctx.write_all(
        Slot(match=match, position=position, knight_id=knight)
        for match, knights in bookings
        for position, knight in enumerate(knights)
    )
    return matches
