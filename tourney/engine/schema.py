"""Pydantic bases for sheets, options and settings, which accept loosely typed input."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

MAX_GOLD = 100_000_000
NOT_WHOLE = "Give a whole number."


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Normalise text so that `Plate-Mail`, `plate_mail` and ` plate  mail ` are equal."""
    return " ".join(re.split(r"[\s_-]+", text.casefold().replace("armor", "armour"))).strip()


class LenientEnum(StrEnum):
    """A choice that is matched whatever its letter case, spaces or hyphens."""

    @classmethod
    def synonyms(cls) -> dict[str, str]:
        return {}

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        typed = fold(str(value))
        typed = fold(cls.synonyms().get(typed, typed))
        return next((member for member in cls if fold(member) == typed), None)

    @property
    def label(self) -> str:
        return self[0].upper() + self[1:]


def _parse_int(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(NOT_WHOLE)
    return value.replace("−", "-").replace("–", "-").strip() if isinstance(value, str) else value


def _parse_gold(value: object) -> object:
    if not isinstance(value, str):
        return _parse_int(value)
    typed = re.sub(r"\s*(gp|g\.p\.|gold)$", "", value.strip(), flags=re.IGNORECASE)
    # Gold is counted in whole pieces, so 1.200 and 1,200 can only mean twelve hundred.
    if re.fullmatch(r"\d{1,3}([,.'’\s]\d{3})+", typed):
        return re.sub(r"\D", "", typed)
    return _parse_int(typed)


WholeNumber = Annotated[int, BeforeValidator(_parse_int)]
Gold = Annotated[int, Field(ge=0, le=MAX_GOLD), BeforeValidator(_parse_gold)]


class Schema(BaseModel):
    """A frozen model that refuses a misspelt field and never silently drops it."""

    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_names(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {fold(str(name)).replace(" ", "_"): value for name, value in data.items()}

    def stored(self) -> dict[str, Any]:
        """Dump the model for JSON, sorting sets so that equal values are stored alike."""
        stored = self.model_dump(mode="json")
        sets = (name for name, value in self if isinstance(value, frozenset))
        return stored | {name: sorted(stored[name]) for name in sets}

    def with_changes(self, **changes: object) -> Self:
        return self.model_validate(self.stored() | changes)


ERROR_MESSAGES = {
    "missing": "This is needed.",
    "extra_forbidden": "There is no such field.",
    "greater_than_equal": "This cannot be under {ge:,}.",
    "less_than_equal": "This cannot be over {le:,}.",
    "too_long": "Give at most {max_length:,}.",
    "value_error": "{error}",
    **dict.fromkeys(["int_parsing", "int_from_float", "int_type", "int_parsing_size"], NOT_WHOLE),
    **dict.fromkeys(["model_type", "dict_type"], "This should be a JSON object, in braces."),
}


def error_message(error: ErrorDetails) -> str:
    if words := ERROR_MESSAGES.get(error["type"]):
        return words.format_map(error.get("ctx", {}))
    return error["msg"].replace("Input should", "This should") + "."


def first_error_message(error: ValidationError, *within: str | int) -> str:
    """Format the first error after its path, as in `knights[1].level: This is needed.`"""
    first = error.errors()[0]
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in within + first["loc"])
    path = "".join(steps).lstrip(".")
    return f"{path}: {error_message(first)}" if path else error_message(first)
