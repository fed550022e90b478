"""The product's settings, kept away from the user's data folder."""

import os

os.environ["TOURNEY_SECRET_KEY"] = "for tests only"

from tourney.settings import *  # noqa: F403

DATABASES["default"]["NAME"] = ":memory:"  # noqa: F405
TOURNEY_BACKUPS = False
