"""Configure the lists app, and import the modules that register rule systems and receivers."""

from importlib import import_module

from django.apps import AppConfig


class ListsConfig(AppConfig):
    name = "lists"
    label = "lists"

    def ready(self) -> None:
        import_module("lists.systems.registry")
        import_module("lists.actions.follow_up")
        import_module("lists.selectors.match.spoilers")
