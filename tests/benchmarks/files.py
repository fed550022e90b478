"""Measures importing 500 and 5,000 knights, and the time and memory to refuse a huge file.

python -m tests.benchmarks.files [--json]
"""

import gzip
import re
import sys
from pathlib import Path
from statistics import median

from tests.backups.release import DATABASE
from tests.benchmarks.figures import milliseconds, report, sample_console
from tests.knights.rosters.files import many, read, text, xlsx, zip_bomb
from tests.support.console import multipart

SIZES = (500, 5_000)
ROUNDS = 5


def time_roster(save, knights):
    """Time an import without Python's start-up, which would flatter the ratio."""
    content = save(many(knights))
    assert len(read(content).entrants) == knights
    return median(milliseconds(read, content) for _ in range(ROUNDS))


def peak_megabytes(server):
    """Return a process's peak memory use, which is measured only on Linux."""
    status = Path(f"/proc/{server.process.pid}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1e3 if status.exists() else 0


def refusals():
    """Measure uploads that a real server refuses, and check the words of each refusal."""
    roster, bring = "{}knights/roster/", "/keeping/import/"
    export = DATABASE.with_name("in-play.tourney").read_bytes()
    files = {
        "zip_bomb_1_gb": (roster, multipart(zip_bomb(1_000)), "unpacks to too much"),
        "a_million_rows": (roster, multipart(b"Name,Level\n" + b"a,1\n" * 10**6), "past the limit"),
        "gzip_bomb_6_gb": (
            bring,
            multipart(export + gzip.compress(bytes(6_000_000)) * 1_000),
            "is larger",
        ),
        "upload_500_mb": (bring, (bytes(10**6) for _ in range(500)), "too large"),
    }
    found = {}
    with sample_console() as dm:

        def refuse(address, body, words):
            assert words in dm.upload(address.format(dm.lists), body)[1], words

        refuse(roster, multipart(b"Dear Sir"), "headings")
        found["peak_before_mb"] = peak_megabytes(dm.server)
        for name, refusal in files.items():
            found[f"{name}_ms"] = milliseconds(refuse, *refusal)
        found["peak_after_mb"] = peak_megabytes(dm.server)
    return found


def main():
    found = {}
    for kind, save in {"csv": text, "xlsx": xlsx}.items():
        few, more = (time_roster(save, knights) for knights in SIZES)
        found |= {f"{kind}_{SIZES[0]}_ms": few, f"{kind}_{SIZES[1]}_ms": more}
        found[f"{kind}_ratio"] = more / few
    report(found | refusals(), as_json="--json" in sys.argv)


if __name__ == "__main__":
    main()
