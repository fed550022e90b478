"""Starts Tourney with something changed, for a test to seed, or a benchmark to compare or count."""

import os
import sys
from importlib import import_module

from tourney.cli import main


def serve_after(patch):
    # Django is set up before the command line is read, so its settings are needed early.
    os.environ["TOURNEY_BIND"] = sys.argv[sys.argv.index("--host") + 1]
    os.environ["TOURNEY_DATA"] = sys.argv[sys.argv.index("--data") + 1]
    os.environ["DJANGO_SETTINGS_MODULE"] = "tourney.settings"
    import_module("daphne.server")
    import_module("django").setup()
    patch()
    sys.exit(main())
