"""Django configuration for the knights app."""

from importlib import import_module

from django.apps import AppConfig


class KnightsConfig(AppConfig):
    name = "knights"
    label = "knights"

    def ready(self) -> None:
        import_module("knights.actions.follow_up")
