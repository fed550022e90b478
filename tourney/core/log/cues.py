"""The base of the typed values that tell public screens what to animate."""

from functools import cache
from typing import Any, ClassVar

from pydantic import TypeAdapter

KINDS: dict[str, type["Cue"]] = {}


class Cue:
    """Each app subclasses this with dataclasses, and gives each the `kind` it is stored under."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    def stored(self) -> dict[str, Any]:
        return {"kind": self.kind, **_adapter(self.kind).dump_python(self, mode="json")}


def load_cue(stored: dict[str, Any]) -> Any:
    return _adapter(stored["kind"]).validate_python(stored)


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[kind])
