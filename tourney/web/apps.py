"""Defines and registers the URL converters for ids, jousting classes, sides and melee dice."""

from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter

from knights.rules.classes import DIVISIONS, Division, parse_division
from lists.systems.sides import Side
from melee.rules.rounds import DieKey


class Id(IntConverter):
    """Matches an integer that is small enough for any database."""

    regex = "[0-9]{1,9}"


class ClassConverter:
    regex = "|".join(member.name.lower() for member in DIVISIONS)

    def to_python(self, value: str) -> Division:
        return next(member for member in DIVISIONS if member.name.lower() == value)

    def to_url(self, value: str) -> str:
        return parse_division(value).name.lower()


class SideConverter:
    regex = "red|blue"

    def to_python(self, value: str) -> Side:
        return Side[value.upper()]

    def to_url(self, value: int) -> str:
        return Side(value).colour


class DieConverter:
    regex = "(?:[0-9]{1,9}-){3}[01]-[a-z_]{1,32}"

    def to_python(self, value: str) -> DieKey:
        *numbers, purpose = value.split("-")
        number, striker, blow, slot = map(int, numbers)
        return DieKey(number, striker, blow, Side(slot), purpose)

    def to_url(self, value: DieKey) -> str:
        return str(value)


class WebConfig(AppConfig):
    name = "tourney.web"

    def ready(self) -> None:
        register_converter(Id, "id")
        register_converter(SideConverter, "side")
        register_converter(DieConverter, "die")
        register_converter(ClassConverter, "class")
