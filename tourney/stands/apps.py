"""Django app configuration for guests in the stands."""

from django.apps import AppConfig


class StandsConfig(AppConfig):
    name = "tourney.stands"
    label = "crowd"  # The released migrations and tables have this name.
