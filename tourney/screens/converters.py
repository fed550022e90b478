"""Parts of an address."""

from django.urls.converters import IntConverter

from tourney.core.rules.prompts import Side


class Id(IntConverter):
    """A number small enough for any database."""

    regex = "[0-9]{1,9}"


class SideConverter:
    regex = "red|blue"

    def to_python(self, value: str) -> Side:
        return Side[value.upper()]

    def to_url(self, value: int) -> str:
        return Side(value).colour
