"""A minimal character sheet, for rule systems that use no statistics."""

from random import Random
from typing import Self

from pydantic import Field

from knights.rules.sheet import Level, Sheet


class BlankSheet(Sheet):
    """A sheet with only a level, which sets the class and fee but does not affect the joust."""

    HIT_POINTS_LABEL = ""

    level: Level = Field(1, title="Level")

    @classmethod
    def blank(cls) -> Self:
        return cls.model_validate({"level": 5})

    @classmethod
    def stock(cls, level: int, rng: Random) -> Self:
        return cls.model_validate({"level": level})

    @property
    def hit_points(self) -> int:
        return 1

    @property
    def description(self) -> str:
        return f"level {self.level} knight"

    @property
    def kit(self) -> str:
        return "plate mail, shield, lance and war horse"

    @property
    def goods(self) -> dict[str, int]:
        return {"plate mail": 50, "helmet": 10, "shield": 10, "war horse": 200, "lance": 4}
