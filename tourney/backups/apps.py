"""Django app configuration for backups."""

from importlib import import_module

from django.apps import AppConfig


class BackupsConfig(AppConfig):
    name = "tourney.backups"

    def ready(self) -> None:
        import_module("tourney.backups.follow_up")
