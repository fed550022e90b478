"""Bringing the knights of an old tournament to a new one, with their purses, debts and records."""

from dataclasses import replace

from knights.actions.roster import add_knights
from knights.arrivals import Arrival
from knights.cards import Card
from knights.models import Kit
from lists.field import Field
from lists.standings import record
from tourney.core.acts import Act, action
from tourney.core.models import Tournament
from tourney.core.refusals import Refused
from tourney.core.sight import Sight
from tourney.prizes.claims import State, cases, debts
from tourney.prizes.models import Claim, ClaimStep, Debt
from tourney.prizes.programme import announcements


@action
def carry_over(act: Act, *, old: Tournament) -> None:
    """They come healed, and wait at the gate. What was owed to the old host lapses.

    Under other rules each takes up the sheet that he had for them, or else a stock one.
    """
    act.require_dm()
    field = Field(Sight(old))
    if not field.knights:
        raise Refused("That tournament has no knights to carry over.")
    honours: dict[int | None, list[str]] = {}
    for announcement in announcements(field.sight).values():
        honours.setdefault(announcement.knight_id, []).append(
            f"{announcement.title}: {announcement.prize}"
        )
    arrivals = [_veteran(field, k, honours.get(k.id, [])) for k in field.knights.values()]
    was, rules = field.sight.proclamation.rules, act.sight.proclamation.rules
    arrivals = [
        replace(
            a, sheet=k.under(rules).sheet, other_sheets=k.other_sheets | {was: k.sheet.stored()}
        )
        if was != rules
        else a
        for a, k in zip(arrivals, field.knights.values(), strict=True)
    ]
    new = dict(zip(field.knights, add_knights(act, arrivals=arrivals), strict=True))
    act.write_all(
        Kit(knight_id=new[k.id], state=k.kit if k.goods else Kit.State.FORFEITED)
        for k in field.knights.values()
        if k.kit != Kit.State.OWN
    )
    act.write_all(
        Debt(debtor_id=new[debtor], creditor_id=new[creditor], gold=gold)
        for (debtor, creditor), gold in debts(field.sight).items()
        if creditor
    )
    held = [c for c in cases(field.sight).values() if c.is_open or c.state is State.FORFEITED]
    claims = act.write_all(
        Claim(
            source=f"old-{c.id}",
            winner_id=new[c.winner],
            loser_id=new[c.loser],
            goods=c.goods,
            kit=c.kit,
        )
        for c in held
    )
    act.write_all(
        ClaimStep(claim=claim, state=case.state, ransom=case.ransom)
        for claim, case in zip(claims, held, strict=True)
    )


def _veteran(field: Field, knight: Card, honours: list[str]) -> Arrival:
    career, score = knight.particulars.career, record(field, knight)
    place = field.sight.proclamation.name
    disgraces = [offence.name for offence in field.offences_of(knight) if offence.is_disgrace]
    career = career.but(
        wins=career.wins + score.wins,
        losses=career.losses + score.losses,
        honours=[*career.honours, *(f"{honour} ({place})" for honour in honours)],
        disgraces=[*career.disgraces, *(f"{disgrace} ({place})" for disgrace in disgraces)],
    )
    newcomer = knight.particulars.newcomer and not field.matches(knight)
    particulars = knight.particulars.but(career=career, newcomer=newcomer)
    return replace(Arrival.of(knight), particulars=particulars)
