"""Simulate matches in a subprocess, which exits whenever its parent does."""

import os
import pickle
import subprocess
import sys
from collections import OrderedDict
from contextlib import suppress

from lists.odds.query import OddsQuery
from lists.systems.odds import Odds, Simulator

NICENESS = 5
MAX_CACHED_TRIALS = 2


class WorkerLost(Exception):
    """The worker was killed, or the rules raised an error, which the worker has printed."""


class Worker:
    """The parent's handle on one worker process."""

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
        try:
            pickle.dump((question, numbers), self.process.stdin)
            self.process.stdin.flush()
            odds: Odds = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise WorkerLost from error
        return odds

    def stop(self) -> None:
        # Leaving the block closes the process's pipes and waits for it to exit.
        with suppress(OSError), self.process:
            self.process.kill()


def _serve() -> None:
    cache: OrderedDict[str, Simulator] = OrderedDict()
    while True:
        question, numbers = pickle.load(sys.stdin.buffer)
        trials = cache.pop(question.key, None) or Simulator(question.combat, habits=question.habits)
        cache[question.key] = trials
        if len(cache) > MAX_CACHED_TRIALS:
            cache.popitem(last=False)
        pickle.dump(trials.ride(len(numbers), numbers.start), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        _serve()
    # An ordinary exit would try again to flush a pipe that nobody reads, and complain of it.
    os._exit(0)
