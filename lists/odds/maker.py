"""Shares out the riding among workers, a slice at a time, and remembers the answers.

A question is worked on only while somebody keeps asking it. Every question gets a rough answer
before any is sharpened, and the newest is sharpened first. The threads here only wait on pipes.
"""

import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self

from lists.odds.question import Question
from lists.odds.worker import Worker, WorkerLost
from lists.systems.odds import STAGE, Odds

WORKERS = max(1, min(4, (os.cpu_count() or 1) - 1))
"""One core is left to the game."""
ANSWERS_KEPT = 512
FIRST_SLICE = 4
ROUGH = 200
"""Matches."""

SLICE_SECONDS = 0.04
GLANCE_SECONDS = 0.1
"""How long a new question waits to become rough, before it settles for less."""
PATIENCE_SECONDS = 3
"""How long it waits for any answer at all, and is worked on after it was last asked."""


@dataclass(frozen=True)
class Estimate:
    odds: Odds = field(default_factory=Odds)
    has_failed: bool = False

    @property
    def is_settled(self) -> bool:
        return self.has_failed or self.odds.is_sharp


@dataclass
class _Inquiry:
    question: Question
    estimate: Estimate = field(default_factory=Estimate)
    asked_at: float = 0
    wanted_since: float = 0
    shared_out: int = 0
    slice: int = FIRST_SLICE

    @property
    def ridden(self) -> int:
        return self.estimate.odds.matches

    @property
    def is_wanted(self) -> bool:
        return time.monotonic() - self.asked_at < PATIENCE_SECONDS

    @property
    def next_slice(self) -> range:
        """Empty while the last slices of a stage are still out."""
        end_of_stage = (self.ridden // STAGE + 1) * STAGE
        return range(self.shared_out, min(self.shared_out + self.slice, end_of_stage))

    @property
    def turn(self) -> tuple[int, float]:
        return min(self.shared_out, ROUGH), -self.wanted_since


class Oddsmaker:
    def __init__(self, workers: int = WORKERS) -> None:
        self._inquiries: OrderedDict[str, _Inquiry] = OrderedDict()
        self._news = threading.Condition()
        self._is_closed = False
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(workers)]
        self._idle: list[Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._news:
            self._is_closed = True
            self._news.notify_all()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()
        while self._idle:
            self._idle.pop().stop()

    def warm_up(self) -> None:
        """Start one worker now, so that the first question need not wait for Python to start."""
        with self._news:
            self._idle.append(Worker())

    def known(self, question: Question) -> Estimate:
        """What has been found so far. It starts no work and waits for none."""
        with self._news:
            inquiry = self._inquiries.get(question.key)
            return inquiry.estimate if inquiry and not inquiry.estimate.has_failed else Estimate()

    def ask(self, questions: Sequence[Question]) -> list[Estimate]:
        """The best answers so far. Ask again for better ones, or to try again after a failure."""
        with self._news:
            inquiries = [self._want(question) for question in reversed(questions)][::-1]

            def have(matches: int) -> Callable[[], bool]:
                return lambda: all(i.ridden >= matches or i.estimate.has_failed for i in inquiries)

            if not have(1)():
                self._news.wait_for(have(ROUGH), GLANCE_SECONDS)
                self._news.wait_for(have(1), PATIENCE_SECONDS)
            return [inquiry.estimate for inquiry in inquiries]

    def settle(self, question: Question) -> Estimate:
        """Wait until it is sharp, or has failed."""
        with self._news:
            inquiry = self._want(question)
            while not self._news.wait_for(lambda: inquiry.estimate.is_settled, 1):
                inquiry.asked_at = time.monotonic()
            return inquiry.estimate

    def _want(self, question: Question) -> _Inquiry:
        inquiry = self._inquiries.pop(question.key, None)
        if not inquiry or inquiry.estimate.has_failed:
            inquiry = _Inquiry(question)
        self._inquiries[question.key] = inquiry
        if len(self._inquiries) > ANSWERS_KEPT:
            self._inquiries.popitem(last=False)
        if not inquiry.is_wanted:
            inquiry.wanted_since = time.monotonic()
        inquiry.asked_at = time.monotonic()
        for thread in self._threads:
            if thread.ident is None:
                thread.start()
        self._news.notify_all()
        return inquiry

    def _next(self) -> _Inquiry | None:
        wanted = (i for i in self._inquiries.values() if i.is_wanted)
        ready = (i for i in wanted if i.next_slice and not i.estimate.is_settled)
        return min(ready, key=lambda inquiry: inquiry.turn, default=None)

    def _work(self) -> None:
        while True:
            with self._news:
                while not self._is_closed and not (inquiry := self._next()):
                    self._news.wait()
                if self._is_closed:
                    return
                assert inquiry
                numbers = inquiry.next_slice
                inquiry.shared_out = numbers.stop
                worker = self._idle.pop() if self._idle else None
            self._ride(worker, inquiry, numbers)

    def _ride(self, worker: Worker | None, inquiry: _Inquiry, numbers: range) -> None:
        started = time.monotonic()
        try:
            worker = worker or Worker()
            odds = worker.ride(inquiry.question, numbers)
        except (WorkerLost, OSError):
            if worker:
                worker.stop()
            with self._news:
                inquiry.estimate = Estimate(has_failed=True)
                self._news.notify_all()
            return
        in_a_slice = len(numbers) * SLICE_SECONDS / max(time.monotonic() - started, 0.001)
        with self._news:
            self._idle.append(worker)
            inquiry.slice = max(FIRST_SLICE, int(in_a_slice))
            if not inquiry.estimate.has_failed:
                inquiry.estimate = Estimate(inquiry.estimate.odds + odds)
            self._news.notify_all()


ODDSMAKER = Oddsmaker()
"""The server's. It starts nothing until it is asked."""
