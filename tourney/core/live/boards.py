"""The roll of connected boards. Coming and going is no news, so it redraws nobody's screen."""

from contextlib import suppress
from itertools import count

from django.db import OperationalError, transaction
from django.utils import timezone

from tourney.core.log.locks import WRITE_LOCK
from tourney.core.models import Projector, Tournament

MAX_PROJECTORS = 12


def enrol(tournament: int, key: str, *, is_overlay: bool) -> bool:
    """Note that a board is there. If the roll or the disk is full, it goes with the others."""
    with suppress(OperationalError), WRITE_LOCK, transaction.atomic():
        if report(tournament, key):
            return True
        locked = Tournament.objects.select_for_update().get(pk=tournament)
        roll = list(locked.projectors.order_by("seen_at"))
        gone = [projector for projector in roll if not projector.is_connected]
        # One that has a scene of its own may come back for it, so it is the last to be forgotten.
        forgotten = [p for p in gone if not p.scene] or gone[: len(roll) >= MAX_PROJECTORS]
        locked.projectors.filter(pk__in=[projector.pk for projector in forgotten]).delete()
        taken = {projector.number for projector in roll if projector not in forgotten}
        if len(taken) >= MAX_PROJECTORS:
            return False
        number = next(number for number in count(1) if number not in taken)
        locked.projectors.get_or_create(
            key=key, defaults={"number": number, "is_overlay": is_overlay}
        )
        return True
    return False


def report(tournament: int, key: str) -> bool:
    """Whether it is still on the roll."""
    projector = Projector.objects.filter(tournament=tournament, key=key)
    with suppress(OperationalError), WRITE_LOCK:
        projector.update(seen_at=timezone.now())
    return projector.exists()
