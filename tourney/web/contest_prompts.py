"""Describes a contest's prompt for the person who must answer it, on a phone or the console."""

from dataclasses import dataclass

from lists.systems.house.schema import Roll
from tourney.contests.course import Asked
from tourney.contests.selectors.state import EntrantState, Held
from tourney.engine.choices import Choice
from tourney.engine.working import signed


@dataclass(frozen=True)
class ContestPrompt:
    entrant: EntrantState
    round: int
    purpose: str
    label: str
    choice: Choice | None
    dice: str
    faces: int
    need: int | None
    under: bool
    hint: str
    working: str

    @classmethod
    def of(cls, held: Held, asked: Asked) -> "ContestPrompt":
        prompt, entrant = asked.prompt, held.entrants[asked.spot.character]
        part = held.rule.part(prompt.purpose)
        roll = part if isinstance(part, Roll) else None
        return cls(
            entrant=entrant,
            round=asked.spot.round,
            purpose=prompt.purpose,
            label=prompt.label,
            choice=prompt.choice,
            dice="" if prompt.choice else str(prompt.asks),
            faces=prompt.faces,
            need=prompt.target.value if prompt.target else None,
            under=prompt.under,
            hint=roll.hint if roll else "",
            working=prompt.explanation or (_sum(held, asked) if roll else ""),
        )


def _sum(held: Held, asked: Asked) -> str:
    """Describe a roll that has no number to reach, as in "d20 + 3: +5 Archery, −2 difficulty"."""
    assert held.course
    if not (bonus := held.course.bonuses[asked.prompt.slot]).steps:
        return ""
    added = signed(bonus.value)
    return f"{asked.prompt.asks} {added[0]} {added[1:]}: {bonus}"
