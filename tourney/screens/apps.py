from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter

from tourney.screens.converters import ClassConverter, Id, SideConverter


class ScreensConfig(AppConfig):
    name = "tourney.screens"
    label = "screens"

    def ready(self) -> None:
        import_module("tourney.screens.listeners")
        register_converter(Id, "id")
        register_converter(SideConverter, "side")
        register_converter(ClassConverter, "class")
