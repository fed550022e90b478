"""Runs `tourney` with seeded dice and mock network adapters, listening only on loopback.

The laptop's addresses are the lines of `addresses` in the data folder.
"""

import sys

from ifaddr import IP, Adapter

from tests.support.patched import serve_after
from tests.support.seeded import seed_the_dice
from tourney.core.access import hosts
from tourney.data import data_folder

COMMAND = (sys.executable, "-m", "tests.backups.rigged")


def adapters():
    listed = data_folder() / "addresses"
    addresses = listed.read_text().split() if listed.exists() else []
    return [Adapter("wifi", "wifi", [IP(address, 24, "wifi") for address in addresses])]


if __name__ == "__main__":
    hosts.ALL_INTERFACES = ("127.0.0.1",)
    hosts.ifaddr.get_adapters = adapters
    serve_after(seed_the_dice)
