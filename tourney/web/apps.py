"""Registers the web app's URL converters and signal receivers."""

from importlib import import_module

from django.apps import AppConfig
from django.urls import register_converter

from tourney.web.converters import ClassConverter, Id, SideConverter


class WebConfig(AppConfig):
    name = "tourney.web"

    def ready(self) -> None:
        import_module("tourney.web.bout_interest")
        register_converter(Id, "id")
        register_converter(SideConverter, "side")
        register_converter(ClassConverter, "class")
