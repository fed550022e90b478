"""When backups are made, and whether the last one failed. Only a SQLite database has them."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import connection

from tourney.core.live import redraw_everywhere
from tourney.keeping.refusals import NotKept
from tourney.keeping.sqlite import backups
from tourney.keeping.sqlite.backups import Occasion

logger = logging.getLogger(__name__)


class Keeper:
    trouble = ""
    """Why the last backup failed. The console shows it until one succeeds."""

    def __init__(self) -> None:
        self.worker = ThreadPoolExecutor(1, "backups")
        self._is_due = threading.Event()

    @property
    def keeps_backups(self) -> bool:
        """A backup holds every tournament, so none is offered where DMs have accounts."""
        is_ones_own = connection.vendor == "sqlite" and not settings.TOURNEY_ACCOUNTS
        return bool(settings.TOURNEY_BACKUPS) and is_ones_own

    def back_up(self, occasion: Occasion) -> None:
        if self.keeps_backups:
            try:
                backups.make(occasion)
            except NotKept as reason:
                self.trouble = str(reason)
                raise
            self.trouble = ""

    def back_up_soon(self) -> None:
        """Off the DM's tap. Matches that end while one is waiting share it."""
        if self.keeps_backups and not self._is_due.is_set():
            self._is_due.set()
            self.worker.submit(self._after_a_match)

    def _after_a_match(self) -> None:
        self._is_due.clear()
        before = self.trouble
        try:
            self.back_up(Occasion.MATCH)
        except NotKept as reason:
            logger.warning(reason)
        if self.trouble != before:
            redraw_everywhere()


keeper = Keeper()
