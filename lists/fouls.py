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
    penalised: int
    """The deed since which it has carried more than a warning, or 0 if it does not now."""

    @property
    def cancels_a_victory(self) -> bool:
        """In a match a penalty forfeits that match instead."""
        return self.penalty is Penalty.LOSS and self.match is None

    @property
    def forfeits(self) -> bool:
        return self.match is not None and self.penalty in (Penalty.LOSS, Penalty.DISQUALIFICATION)


@recalled
def offences(sight: Sight) -> list[Offence]:
    rulings: dict[int, Ruling] = {}
    penalised: dict[int, int] = {}
    for ruling in sight.rows(Ruling).select_related("foul"):
        rulings[ruling.foul_id] = ruling
        if ruling.penalty in (Penalty.LOSS, Penalty.DISQUALIFICATION):
            penalised.setdefault(ruling.foul_id, ruling.deed_id)
        else:
            penalised.pop(ruling.foul_id, None)
    return [
        Offence(
            id=foul,
            knight=ruling.foul.knight_id,
            match=ruling.foul.match_id,
            name=ruling.foul.name,
            penalty=Penalty(ruling.penalty) if ruling.penalty else None,
            is_disgrace=ruling.is_disgrace,
            deed=ruling.foul.deed_id,
            penalised=penalised.get(foul, 0),
        )
        for foul, ruling in rulings.items()
    ]
