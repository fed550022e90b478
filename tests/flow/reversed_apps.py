"""The tests' settings, with the apps installed in the opposite order."""

from tests.settings import *  # noqa: F403

INSTALLED_APPS.reverse()  # noqa: F405
