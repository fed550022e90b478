from importlib import import_module

from django.apps import AppConfig


class KeepingConfig(AppConfig):
    name = "tourney.keeping"
    label = "keeping"

    def ready(self) -> None:
        import_module("tourney.keeping.listeners")
