"""Django app configuration for the melee."""

from importlib import import_module

from django.apps import AppConfig


class MeleeConfig(AppConfig):
    name = "melee"
    label = "melee"

    def ready(self) -> None:
        import_module("melee.actions.follow_up")
