"""Keeps what a level is worth under each rule, measured in a worker process when first wanted."""

import json
import logging
import threading
from contextlib import ExitStack, closing, suppress

from cachetools import LRUCache
from django.db import DatabaseError, connection

from lists.odds.worker import PIPE_ERRORS, Worker
from lists.systems.base import AnySystem
from lists.systems.levels import level_worths
from tourney.core.errors import Refused
from tourney.core.log.actions import change_tournament
from tourney.core.models import Tournament
from tourney.engine.schema import Schema

MAX_RULES = 1_024

logger = logging.getLogger(__name__)


class Bookmaker:
    def __init__(self) -> None:
        self._known: LRUCache[str, tuple[float, ...]] = LRUCache(MAX_RULES)
        self._waiting: dict[str, set[int]] = {}
        """This maps each rule that is being measured to the tournaments that want it."""
        self._lock = threading.Lock()
        self._one_worker = threading.Lock()

    def worths(
        self, system: AnySystem, options: Schema, tournament: int
    ) -> tuple[float, ...] | None:
        """Return `level_worths` at once, or None if the tournament will be redrawn once known."""
        key = json.dumps([system.key, system.house_rule, options.stored()], sort_keys=True)
        with self._lock:
            if (found := self._known.get(key)) is None:
                if key not in self._waiting:
                    job = (key, system, options)
                    threading.Thread(target=self._measure, args=job, daemon=True).start()
                self._waiting.setdefault(key, set()).add(tournament)
            return found

    def _measure(self, key: str, system: AnySystem, options: Schema) -> None:
        try:
            with self._one_worker, ExitStack() as stack:
                stack.callback((worker := Worker()).stop)
                found = worker.call(level_worths, system, options)
        except PIPE_ERRORS:
            logger.warning("The guests' odds under %s will ignore levels.", system.title)
            found = ()
        with self._lock:
            self._known[key] = found
            waiting = self._waiting.pop(key)
        with closing(connection):
            for tournament in waiting:
                with suppress(Refused, DatabaseError), change_tournament(Tournament(pk=tournament)):
                    pass


BOOKMAKER = Bookmaker()
