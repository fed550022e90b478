"""Simulate matches in a subprocess, which exits whenever its parent does."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress

from cachetools import LRUCache, cached

from lists.odds.query import OddsQuery
from lists.systems.odds import Odds, Simulator

NICENESS = 5
MAX_CACHED_SIMULATORS = 2
PIPE_ERRORS = (OSError, EOFError, pickle.UnpicklingError)
"""The other process was killed, or the rules raised an error, which the worker has printed."""


class Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A new session keeps Ctrl+C from the worker, so that the parent handles it.
            start_new_session=True,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
            | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def ride(self, question: OddsQuery, numbers: range) -> Odds:
        assert self.process.stdin
        assert self.process.stdout
        pickle.dump((question, numbers), self.process.stdin)
        self.process.stdin.flush()
        odds: Odds = pickle.load(self.process.stdout)
        return odds

    def stop(self) -> None:
        # Leaving the block closes the process's pipes and waits for it to exit.
        with suppress(OSError), self.process:
            self.process.kill()


@cached(LRUCache(MAX_CACHED_SIMULATORS), key=lambda question: question.key)
def _simulator(question: OddsQuery) -> Simulator:
    return Simulator(question.combat, habits=question.habits)


def _serve() -> None:
    while True:
        question, numbers = pickle.load(sys.stdin.buffer)
        pickle.dump(_simulator(question).ride(len(numbers), numbers.start), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    with suppress(*PIPE_ERRORS):
        _serve()
    # An ordinary exit would try again to flush a pipe that nobody reads, and complain of it.
    os._exit(0)
