"""`tourney`, with its dice and its network adapters mocked. It still listens on loopback alone.

The dice follow from the tap's key, so two servers that are given the same taps play the same game.
The laptop's addresses are the lines of `addresses` in the data folder.
"""

import sys
from random import Random
from unittest.mock import patch

from ifaddr import IP, Adapter

from tourney.cli import main, serve
from tourney.core import hosts
from tourney.data import data_folder

COMMAND = (sys.executable, "-m", "tests.keeping.rigged")


def adapters():
    listed = data_folder() / "addresses"
    addresses = listed.read_text().split() if listed.exists() else []
    return [Adapter("wifi", "wifi", [IP(address, 24, "wifi") for address in addresses])]


def rig_the_dice():
    from tourney.core.acts import Act

    begin = Act.__init__

    def seeded(act, *args, **kwargs):
        begin(act, *args, **kwargs)
        act.rng = Random(act.key)

    Act.__init__ = seeded


def opened_and_rigged(opened):
    """The folder is opened once Django is set up, and before anything is served."""

    def rigged(**options):
        rig_the_dice()
        return opened(**options)

    return rigged


if __name__ == "__main__":
    with (
        patch.object(hosts, "EVERYWHERE", ("127.0.0.1",)),
        patch.object(hosts.ifaddr, "get_adapters", adapters),
        patch.object(serve.folder, "opened", opened_and_rigged(serve.folder.opened)),
    ):
        sys.exit(main())
