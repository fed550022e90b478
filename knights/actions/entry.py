"""Entering the tournament, with its fee; and leaving it."""

from knights.actions.purse import payment
from knights.actions.roster import Arrival, add_knights
from knights.cards import Card, card, cards
from knights.models import Entry, PurseLine
from knights.rules.classes import entry_fee
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.customs import Customs
from tourney.core.rules.schema import Word


class Terms(Word):
    PAYS = "pays"
    SPONSORED = "sponsored"
    LET_OFF = "let off"


def fee_for(knight: Card, customs: Customs) -> int:
    return entry_fee(knight.level, customs.fee_rate)


def why_not_admit(knight: Card, customs: Customs) -> str:
    """Why the heralds will not enter him without the DM's word, or nothing."""
    if knight.purse < (fee := fee_for(knight, customs)):
        return f"{knight} has {knight.purse:,} gp, and the fee is {fee:,}."
    return ""


def admissible(knights: dict[int, Card], customs: Customs) -> list[Card]:
    return [k for k in knights.values() if not k.entry and not why_not_admit(k, customs)]


@action
def admit(act: Act, *, knight: int, terms: Terms = Terms.PAYS) -> None:
    act.require_dm()
    who = card(act.sight, knight)
    if who.is_entered:
        raise Refused(f"{who} is entered already.")
    if who.entry:
        act.record(f"{who} returns to the tournament.")
        act.write(restated(who.entry, Entry.Status.ENTERED))
        return
    if terms is Terms.PAYS and (reason := why_not_admit(who, act.customs)):
        raise Refused(reason)
    fee = 0 if terms is Terms.LET_OFF else fee_for(who, act.customs)
    how = {
        Terms.PAYS: f"and pays {fee:,} gp",
        Terms.SPONSORED: f"and a sponsor pays the {fee:,} gp",
        Terms.LET_OFF: "and is let off the fee",
    }[terms]
    act.tell(f"{who} enters as {who.jousting_class}, {how}.")
    if terms is Terms.SPONSORED:
        act.write(PurseLine(knight_id=knight, gold=fee, reason="A sponsor", from_outside=True))
    _enter(act, [(who, fee)])


@action
def receive_knight(act: Act, *, arrival: Arrival, enter: bool) -> None:
    """One who cannot enter unaided waits at the gate, where the roll says why."""
    [knight] = add_knights(act, arrivals=[arrival])
    if enter and not why_not_admit(card(act.sight, knight), act.customs):
        admit(act, knight=knight)


@action
def admit_everyone(act: Act) -> None:
    """All who need no ruling. The rest stay at the gate for the DM."""
    act.require_dm()
    fees = [(k, fee_for(k, act.customs)) for k in admissible(cards(act.sight), act.customs)]
    if not fees:
        raise Refused("Nobody at the gate can enter without your ruling.")
    who = (
        f"{fees[0][0]} enters and pays" if len(fees) == 1 else f"{len(fees)} knights enter and pay"
    )
    act.record(f"{who} {sum(fee for _, fee in fees):,} gp.")
    _enter(act, fees)


@action
def withdraw(act: Act, *, knight: int) -> None:
    """His results and his fee stand."""
    act.require_dm()
    who = card(act.sight, knight)
    if not who.entry or not who.is_entered:
        raise Refused(f"{who} is not entered.")
    act.record(f"{who} withdraws from the tournament.")
    act.write(restated(who.entry, Entry.Status.WITHDRAWN))


def restated(entry: Entry, status: Entry.Status) -> Entry:
    return Entry(
        knight_id=entry.knight_id, jousting_class=entry.jousting_class, fee=entry.fee, status=status
    )


def _enter(act: Act, fees: list[tuple[Card, int]]) -> None:
    act.write_all(
        Entry(knight_id=k.id, jousting_class=k.jousting_class, fee=fee) for k, fee in fees
    )
    act.write_all(line for k, fee in fees for line in payment(k.id, None, fee, "Entry fee"))
