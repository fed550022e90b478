"""A process that rides matches for the oddsmaker. It ends when its parent does, however that is."""

import os
import pickle
import subprocess
import sys
from collections import OrderedDict
from contextlib import suppress

from lists.odds.question import Question
from lists.systems.odds import Odds, Trials

NICENESS = 5
TREES_KEPT = 2


class WorkerLost(Exception):
    """It was killed, or the rules raised an error, which it has printed."""


class Worker:
    """The parent's end."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Out of the way of Ctrl+C, which is the parent's to answer.
            start_new_session=True,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
            | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def ride(self, question: Question, numbers: range) -> Odds:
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
        # Leaving the block closes its pipes and waits for it.
        with suppress(OSError), self.process:
            self.process.kill()


def _serve() -> None:
    trees: OrderedDict[str, Trials] = OrderedDict()
    while True:
        question, numbers = pickle.load(sys.stdin.buffer)
        trials = trees.pop(question.key, None) or Trials(question.combat, habits=question.habits)
        trees[question.key] = trials
        if len(trees) > TREES_KEPT:
            trees.popitem(last=False)
        pickle.dump(trials.ride(len(numbers), numbers.start), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        _serve()
    # An ordinary exit would try again to flush a pipe that nobody reads, and complain of it.
    os._exit(0)
