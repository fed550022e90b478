"""Runs the `tourney` command as `python -m tourney`."""

import sys

from tourney.cli import main

sys.exit(main())
