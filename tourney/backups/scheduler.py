"""When backups are made, and whether the last one failed. Only a SQLite database has them."""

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
    trouble = ""
    """Why the last backup failed. The console shows it until one succeeds."""

    def __init__(self) -> None:
        self.worker = ThreadPoolExecutor(1, "backups")
        self._waiting: set[int] = set()

    @property
    def keeps_backups(self) -> bool:
        """The backups are of everybody's tournaments, so there are none where DMs have accounts."""
        is_ones_own = connection.vendor == "sqlite" and not settings.TOURNEY_ACCOUNTS
        return bool(settings.TOURNEY_BACKUPS) and is_ones_own

    def back_up(self, occasion: Occasion, tournament: int | None = None) -> None:
        """Back up one tournament, or else the whole database."""
        if self.keeps_backups:
            try:
                backups.make(occasion, tournament)
            except BackupError as reason:
                self.trouble = str(reason)
                raise
            self.trouble = ""
            backups.prune()

    def back_up_soon(self, tournament: int) -> None:
        """Back it up without holding up the DM. Matches that end meanwhile share one backup."""
        if self.keeps_backups and tournament not in self._waiting:
            self._waiting.add(tournament)
            self.worker.submit(self._in_the_background, tournament, Occasion.MATCH)

    def back_up_changes_soon(self) -> None:
        """Cover what no match has followed, such as a prize-giving, a new roster or an import."""
        if self.keeps_backups:
            for tournament in backups.not_backed_up():
                self.worker.submit(self._in_the_background, tournament, Occasion.START)

    def _in_the_background(self, tournament: int, occasion: Occasion) -> None:
        self._waiting.discard(tournament)
        before = self.trouble
        try:
            self.back_up(occasion, tournament)
        except BackupError as reason:
            logger.warning(reason)
        if self.trouble != before:
            redraw_everywhere()


scheduler = BackupScheduler()
