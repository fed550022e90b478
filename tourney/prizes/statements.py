"""A knight's statement: his gold line by line, his gear, and what he owes and is owed."""

from dataclasses import dataclass
from itertools import accumulate

from knights.actions.care import affordable_repair
from knights.actions.kit import kit_price
from knights.cards import Card
from knights.models import PurseLine
from lists.field import Field
from tourney.core.rules.names import listed
from tourney.prizes.claims import Case, State, cases, debts
from tourney.prizes.programme import announcements


@dataclass(frozen=True)
class Owing:
    debtor: int
    creditor: int | None
    debtor_name: str
    creditor_name: str
    gold: int


@dataclass(frozen=True)
class NamedCase:
    case: Case
    winner: str
    loser: str
    gold_due: int
    can_pay: bool

    @property
    def goods(self) -> str:
        return listed(self.case.goods)


def owings(field: Field) -> list[Owing]:
    names = {None: "the host"} | {knight.id: knight.name for knight in field.knights.values()}
    return [
        Owing(debtor, creditor, names[debtor], names[creditor], gold)
        for (debtor, creditor), gold in debts(field.sight).items()
    ]


def named_cases(field: Field) -> list[NamedCase]:
    owed = debts(field.sight)
    return [
        NamedCase(
            case,
            field.knights[case.winner].name,
            (loser := field.knights[case.loser]).name,
            case.gold_due(owed),
            loser.purse >= case.gold_due(owed),
        )
        for case in cases(field.sight).values()
        if case.state is not State.VOID
    ]


class Statement:
    def __init__(self, field: Field, knight: Card) -> None:
        self.knight = knight
        lines = list(field.sight.within(PurseLine.objects.filter(knight=knight.id)))
        self.lines = list(zip(lines, accumulate(line.gold for line in lines), strict=True))
        owed = owings(field)
        self.owes = [owing for owing in owed if owing.debtor == knight.id]
        self.is_owed = [owing for owing in owed if owing.creditor == knight.id]
        forfeits = [named for named in named_cases(field) if named.case.state is State.FORFEITED]
        self.lost = [named for named in forfeits if named.case.loser == knight.id]
        self.spoils = [named for named in forfeits if named.case.winner == knight.id]
        self.prizes = [a for a in announcements(field.sight).values() if a.knight_id == knight.id]
        self.kit_price = kit_price(knight)
        self.repair = affordable_repair(knight)
        self.repair_price = self.repair * knight.sheet.repair_price
