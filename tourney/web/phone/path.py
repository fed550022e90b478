"""Template context for one knight's way through a drawn stage."""

from dataclasses import dataclass
from functools import cached_property

from lists.formats.bracket import How, Pairing, Row, State
from lists.selectors.stages import StageState
from tourney.engine.settings import Format
from tourney.web.brackets.reader import NOTES, Bearer, BracketReader
from tourney.web.public import Public


@dataclass(frozen=True, slots=True)
class Leg:
    """One pairing of a knight's path."""

    round: str
    foe: Bearer | None
    awaited: str
    """This says who the foe will be, while he is not known."""
    fate: str
    """This is `won`, `lost`, `bye`, `judges` while they must choose, or `ahead`."""
    note: str
    best_of: int
    score: tuple[int, int]
    """His own wins come first."""


class Path:
    def __init__(self, public: Public, stage: StageState, knight: int) -> None:
        self.stage = stage
        self._bracket = stage.bracket
        self._reader = BracketReader(stage.bracket, public.knight)
        self._knight = knight
        self._pairings = stage.bracket.path(knight)
        self.seed = stage.bracket.seed_of[knight]

    @cached_property
    def legs(self) -> list[Leg]:
        return [self._leg(pairing) for pairing in self._pairings]

    @property
    def next_leg(self) -> Leg | None:
        return next((leg for leg in self.legs if leg.fate in ("ahead", "judges")), None)

    @cached_property
    def placing(self) -> Row:
        return next(row for row in self._bracket.placings if row.knight == self._knight)

    @property
    def table_place(self) -> tuple[int, int, str] | None:
        """Give his place in his table, its length and its name, once he has ridden."""
        for table in self._bracket.tables:
            for row in table.rows:
                if row.knight == self._knight and (row.wins or row.losses):
                    return row.place, len(table.rows), table.name
        return None

    @cached_property
    def standing(self) -> str:
        """Return `in`, `last life` or `out`; at the end, `through`, `champion` or `placed`."""
        bracket, place = self._bracket, self.placing.place
        if bracket.is_finished:
            if place <= bracket.facts.sends:
                return "through"
            return "champion" if place == 1 and not self.is_place_shared else "placed"
        if not (bracket.format.is_elimination and any(leg.fate == "lost" for leg in self.legs)):
            return "in"
        if not self.next_leg:
            return "out"
        return "last life" if bracket.format is Format.DOUBLE else "in"

    @property
    def is_place_shared(self) -> bool:
        return sum(row.place == self.placing.place for row in self._bracket.placings) > 1

    def _leg(self, pairing: Pairing) -> Leg:
        side = pairing.knights.index(self._knight)
        foe = self._reader.slot(pairing, 1 - side).knight
        fate = self._reader.slot(pairing, side).fate or "ahead"
        return Leg(
            round=pairing.round.name,
            foe=foe,
            awaited="" if foe else self._reader.awaited(pairing, 1 - side),
            fate={How.BYE: "bye", State.DEADLOCKED: "judges"}.get(
                pairing.how or pairing.state, fate
            ),
            note=NOTES.get(pairing.how, "") if pairing.how else "",
            best_of=pairing.best_of,
            score=(pairing.score[side], pairing.score[1 - side]),
        )
