"""Schedules backups and remembers whether the last one failed. Only SQLite has backups."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import connection

from tourney.backups.errors import BackupError
from tourney.backups.sqlite import backups
from tourney.backups.sqlite.backups import Occasion
from tourney.core.live.broadcast import redraw_everywhere

logger = logging.getLogger(__name__)


class BackupScheduler:
    last_error = ""
    """This is why the last backup failed. The console shows it until a backup succeeds."""

    def __init__(self) -> None:
        self.worker = ThreadPoolExecutor(1, "backups")
        self._waiting: set[int] = set()

    @property
    def keeps_backups(self) -> bool:
        """Check that backups are on. With accounts they are off, since they span every DM."""
        is_single_user = connection.vendor == "sqlite" and not settings.TOURNEY_ACCOUNTS
        return bool(settings.TOURNEY_BACKUPS) and is_single_user

    def back_up(self, occasion: Occasion, tournament: int | None = None) -> None:
        if self.keeps_backups:
            try:
                backups.make(occasion, tournament)
            except BackupError as reason:
                self.last_error = str(reason)
                raise
            self.last_error = ""
            backups.prune()

    def back_up_soon(self, tournament: int) -> None:
        """Queue a background backup. Matches that end before it starts share that backup."""
        if self.keeps_backups and tournament not in self._waiting:
            self._waiting.add(tournament)
            self.worker.submit(self._in_the_background, tournament, Occasion.MATCH)

    def back_up_changes_soon(self) -> None:
        """Queue backups for changes that no match followed, such as prizes or an import."""
        if self.keeps_backups:
            for tournament in backups.not_backed_up():
                self.worker.submit(self._in_the_background, tournament, Occasion.START)

    def _in_the_background(self, tournament: int, occasion: Occasion) -> None:
        self._waiting.discard(tournament)
        before = self.last_error
        try:
            self.back_up(occasion, tournament)
        except BackupError as reason:
            logger.warning(reason)
        if self.last_error != before:
            redraw_everywhere()


scheduler = BackupScheduler()
