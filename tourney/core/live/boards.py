"""Tracks which boards are connected. These writes do not redraw any screen."""

from contextlib import suppress
from itertools import count

from django.db import OperationalError, transaction
from django.utils import timezone

from tourney.core.log.locks import WRITE_LOCK
from tourney.core.models import Projector, Tournament

MAX_PROJECTORS = 12


def register_board(tournament: int, key: str, *, is_overlay: bool) -> bool:
    """Register a board. Return False if there are too many boards or the disk is full."""
    with suppress(OperationalError), WRITE_LOCK, transaction.atomic():
        if record_heartbeat(tournament, key):
            return True
        locked = Tournament.objects.select_for_update().get(pk=tournament)
        known = list(locked.projectors.order_by("seen_at"))
        disconnected = [projector for projector in known if not projector.is_connected]
        # A board with its own scene may reconnect, so it is the last to be removed.
        removed = [projector for projector in disconnected if not projector.scene]
        if not removed and len(known) >= MAX_PROJECTORS:
            removed = disconnected[:1]
        locked.projectors.filter(pk__in=[projector.pk for projector in removed]).delete()
        taken = {projector.number for projector in known if projector not in removed}
        if len(taken) >= MAX_PROJECTORS:
            return False
        number = next(number for number in count(1) if number not in taken)
        defaults = {"number": number, "is_overlay": is_overlay}
        locked.projectors.get_or_create(key=key, defaults=defaults)
        return True
    return False


def record_heartbeat(tournament: int, key: str) -> bool:
    """Record a board's heartbeat, and return whether the board is still registered."""
    projector = Projector.objects.filter(tournament=tournament, key=key)
    with suppress(OperationalError), WRITE_LOCK:
        projector.update(seen_at=timezone.now())
    return projector.exists()
