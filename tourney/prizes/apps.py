"""Django app configuration for prizes, ransoms, debts and wagers."""

from importlib import import_module

from django.apps import AppConfig


class PrizesConfig(AppConfig):
    name = "tourney.prizes"
    label = "prizes"

    def ready(self) -> None:
        import_module("tourney.prizes.actions.follow_up")
