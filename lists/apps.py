from importlib import import_module

from django.apps import AppConfig


class ListsConfig(AppConfig):
    name = "lists"
    label = "lists"

    def ready(self) -> None:
        import_module("lists.rules.registry")
        import_module("lists.listeners")
        import_module("lists.spoilers")
