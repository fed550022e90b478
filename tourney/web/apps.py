"""Defines and registers the URL converters for ids, jousting classes and sides."""

from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter

from knights.rules.classes import JoustingClass
from lists.systems.sides import Side


class Id(IntConverter):
    """Matches an integer that is small enough for any database."""

    regex = "[0-9]{1,9}"


class ClassConverter:
    regex = "|".join(member.name.lower() for member in JoustingClass)

    def to_python(self, value: str) -> JoustingClass:
        return JoustingClass[value.upper()]

    def to_url(self, value: str) -> str:
        return JoustingClass(value).name.lower()


class SideConverter:
    regex = "red|blue"

    def to_python(self, value: str) -> Side:
        return Side[value.upper()]

    def to_url(self, value: int) -> str:
        return Side(value).colour


class WebConfig(AppConfig):
    name = "tourney.web"

    def ready(self) -> None:
        register_converter(Id, "id")
        register_converter(SideConverter, "side")
        register_converter(ClassConverter, "class")
