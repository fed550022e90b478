"""Shared benchmark helpers: a stopwatch, the sample tournament and a report printer."""

import json
import tempfile
import time
from contextlib import contextmanager

from tests.support.console import Console
from tests.support.server import Server


def milliseconds(do, *args, **kwargs):
    started = time.perf_counter()
    do(*args, **kwargs)
    return 1000 * (time.perf_counter() - started)


@contextmanager
def sample_console():
    """Start a real server with the sample in a new data folder, and give the DM's console."""
    with tempfile.TemporaryDirectory() as data, Server(data, "--demo") as server:
        yield Console(server)


def report(found, *, as_json, digits=1):
    found = {name: round(figure, digits) for name, figure in found.items()}
    width = max(map(len, found))
    lines = (f"{name:>{width}} {figure:>9,}" for name, figure in found.items())
    print(json.dumps(found) if as_json else "\n".join(lines))
