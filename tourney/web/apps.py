"""Registers the web app's URL converters."""

from django.apps import AppConfig
from django.urls import register_converter

from tourney.web.converters import ClassConverter, Id, SideConverter


class WebConfig(AppConfig):
    name = "tourney.web"

    def ready(self) -> None:
        register_converter(Id, "id")
        register_converter(SideConverter, "side")
        register_converter(ClassConverter, "class")
