"""Fouls, each with the ruling that now stands."""

from dataclasses import dataclass

from lists.models import Ruling
from tourney.core.recall import recalled
from tourney.core.rules.customs import Customs, Penalty
from tourney.core.sight import Sight

TOYLE_STRIKES = 3
TOYLE = "Striking the toyle three times"


def usual_fouls(customs: Customs) -> list[str]:
    return [
        "Striking a foe from behind",
        "Spearing a horse",
        "Fighting on after the match has ended",
        *(["Striking the helm"] if customs.helm_forbidden else []),
        TOYLE,
    ]


@dataclass(frozen=True, slots=True)
class Offence:
    id: int
    knight: int
    match: int | None
    name: str
    penalty: Penalty | None
    """`None` once it is quashed."""
    is_disgrace: bool
    deed: int

    @property
    def cancels_a_victory(self) -> bool:
        """In a match a penalty forfeits that match instead."""
        return self.penalty is Penalty.LOSS and self.match is None

    @property
    def forfeits(self) -> bool:
        return self.match is not None and self.penalty in (Penalty.LOSS, Penalty.DISQUALIFICATION)


@recalled
def offences(sight: Sight) -> list[Offence]:
    rulings = {ruling.foul_id: ruling for ruling in sight.rows(Ruling).select_related("foul")}
    return [
        Offence(
            id=foul,
            knight=ruling.foul.knight_id,
            match=ruling.foul.match_id,
            name=ruling.foul.name,
            penalty=Penalty(ruling.penalty) if ruling.penalty else None,
            is_disgrace=ruling.is_disgrace,
            deed=ruling.foul.deed_id,
        )
        for foul, ruling in rulings.items()
    ]
