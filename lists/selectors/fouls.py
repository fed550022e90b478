"""Fouls, each with the ruling that now stands."""

from dataclasses import dataclass

from lists.models import Ruling
from tourney.core.log.cache import cached_selector
from tourney.core.log.scope import ReadScope
from tourney.engine.settings import Penalty, TournamentSettings

TOYLE_STRIKES = 3
TOYLE = "Striking the toyle three times"


def usual_fouls(settings: TournamentSettings) -> list[str]:
    return [
        "Striking a foe from behind",
        "Spearing a horse",
        "Fighting on after the match has ended",
        *(["Striking the helm"] if settings.helm_forbidden else []),
        TOYLE,
    ]


@dataclass(frozen=True, slots=True)
class FoulSummary:
    id: int
    knight: int
    match: int | None
    name: str
    penalty: Penalty | None
    """`None` once it is quashed."""
    is_disgrace: bool
    log_entry: int
    penalised: int
    """The deed since which it has carried more than a warning, or 0 if it does not now."""

    @property
    def cancels_a_victory(self) -> bool:
        """In a match a penalty forfeits that match instead."""
        return self.penalty is Penalty.LOSS and self.match is None

    @property
    def forfeits(self) -> bool:
        return self.match is not None and self.penalty in (Penalty.LOSS, Penalty.DISQUALIFICATION)


@cached_selector
def foul_summaries(scope: ReadScope) -> list[FoulSummary]:
    rulings: dict[int, Ruling] = {}
    penalised: dict[int, int] = {}
    for ruling in scope.rows(Ruling).select_related("foul"):
        rulings[ruling.foul_id] = ruling
        if ruling.penalty in (Penalty.LOSS, Penalty.DISQUALIFICATION):
            penalised.setdefault(ruling.foul_id, ruling.log_entry_id)
        else:
            penalised.pop(ruling.foul_id, None)
    return [
        FoulSummary(
            id=foul,
            knight=ruling.foul.knight_id,
            match=ruling.foul.match_id,
            name=ruling.foul.name,
            penalty=Penalty(ruling.penalty) if ruling.penalty else None,
            is_disgrace=ruling.is_disgrace,
            log_entry=ruling.foul.log_entry_id,
            penalised=penalised.get(foul, 0),
        )
        for foul, ruling in rulings.items()
    ]
