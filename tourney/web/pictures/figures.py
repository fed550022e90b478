"""A figure on the stage, and what every picture's layout has in common.

Lengths are ems of the stage, each a hundred units of the drawings. The origin is the middle of the
stage's bottom edge, and y grows downwards.
"""

from dataclasses import dataclass, field
from zlib import crc32

from knights.heraldry.liveries import Livery
from tourney.web.pictures.actors import Actor

FLOOR = -1.05
"""Figures stand here, which leaves room for their plates."""
FEW = 3
"""So few figures make a low, wide picture, as a phone needs. More make a taller one."""
HEADS = ("cap", "braid", "hood", "curls", "locks")
SKINS = ("#f0c49c", "#e2ac82", "#c98e62", "#a56c46", "#e8b890")
HAIRS = ("#6b4226", "#d9a441", "#3a2a2a", "#a8481f", "#c9c4cc", "#4d3020", "#8a5a2b")
COATS = (
    ("#f1ece2", "#a9a7b4"),
    ("#d49a5a", "#f5e6c4"),
    ("#9a5632", "#3a2a2a"),
    ("#aab0c0", "#eef0f5"),
    ("#c0703a", "#6b3418"),
)


@dataclass(slots=True)
class Figure:
    """An actor in his place. `pose` is in the stylesheets, and `face` in art/folk.svg."""

    actor: Actor
    x: float
    y: float
    scale: float
    pose: str
    face: str = "calm"
    facing: int = 1
    livery: Livery | None = None

    @property
    def head(self) -> str:
        return HEADS[self._looks % len(HEADS)]

    @property
    def place(self) -> str:
        return f"--x:{self.x:.2f}em;--y:{self.y:.2f}em"

    @property
    def plate_place(self) -> str:
        return self.place

    @property
    def tick(self) -> int:
        """Alternate with each attempt, so that two alike are both animated."""
        return len(self.actor.attempts) % 2

    @property
    def style(self) -> str:
        arms, looks = self.actor.entrant.arms, self._looks
        cloth, trim = self.livery or (arms.colour, arms.metal)
        coat, mane = COATS[self.actor.slot % len(COATS)]
        return (
            f"{self.place};--size:{self.scale:.2f};--facing:{self.facing};"
            f"--skin:{SKINS[looks // 8 % len(SKINS)]};--hair:{HAIRS[looks // 64 % len(HAIRS)]};"
            f"--coat:{coat};--mane:{mane};fill:{cloth};color:{trim}"
        )

    @property
    def _looks(self) -> int:
        """Return a number that is the same for a name in every contest."""
        return crc32(self.actor.entrant.name.encode())


@dataclass(slots=True)
class Layout:
    """The figures, the width that holds them, the room that each has, and the step's sounds."""

    figures: list[Figure]
    width: float
    room: float
    sounds: list[str] = field(default_factory=list)
    height: float = 7.2


def spread(count: int, room: float, middle: float = 0) -> list[float]:
    """Return the centres of `count` places in a row, each `room` wide."""
    return [middle + room * (index - (count - 1) / 2) for index in range(count)]
