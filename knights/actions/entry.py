"""Entering the tournament, with its fee and the heralds' check; and leaving it."""

from collections.abc import Collection

from django.dispatch import Signal

from knights.actions.purse import payment
from knights.actions.roster import add_knights, generate_knights
from knights.arrivals import Arrival
from knights.cards import Card, card, cards
from knights.models import Entry, PurseLine
from knights.rules.classes import JoustingClass, entry_fee
from knights.rules.particulars import GearRuling, is_too_lowly
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.customs import Customs
from tourney.core.rules.names import listed, some_of
from tourney.core.rules.schema import Word
from tourney.core.sight import Sight

Status = Entry.Status
SPONSOR = "A sponsor"

entry_requested = Signal()
"""Sent with `sight`. A higher app answers with why nobody may enter now, or with nothing."""


class Terms(Word):
    PAYS = "pays"
    SPONSORED = "sponsored"
    LET_OFF = "let off"


def fee_for(knight: Card, customs: Customs) -> int:
    return entry_fee(knight.level, customs.fee_rate)


def sponsored(sight: Sight) -> set[int]:
    """Find the knights whose entry fee a sponsor paid."""
    return set(sight.rows(PurseLine).filter(reason=SPONSOR).values_list("knight", flat=True))


def why_entry_is_over(sight: Sight) -> str:
    return "".join(reason for _, reason in entry_requested.send(sender=Entry, sight=sight))


def why_cannot_pay(knight: Card, customs: Customs) -> str:
    if knight.purse < (fee := fee_for(knight, customs)):
        return f"{knight} has {knight.purse:,} gp, and the fee is {fee:,}."
    return ""


def why_not_admit(knight: Card, customs: Customs) -> str:
    """Why the heralds will not enter him without the DM's word, or nothing."""
    reasons = [why_cannot_pay(knight, customs)]
    if is_too_lowly(knight.particulars, customs):
        reasons.append(f"{knight} is neither a proven knight nor a noble.")
    if flags := knight.flags(customs):
        reasons.append(f"The heralds find {listed(flags)}.")
    return " ".join(filter(None, reasons))


def admissible(knights: dict[int, Card], customs: Customs) -> list[Card]:
    return [k for k in knights.values() if k.is_at_the_gate and not why_not_admit(k, customs)]


def held(knights: dict[int, Card], customs: Customs) -> list[Card]:
    """Those at the gate who need the DM's word."""
    return [k for k in knights.values() if k.is_at_the_gate and why_not_admit(k, customs)]


@action
def admit(
    act: Act, *, knight: int, terms: Terms = Terms.PAYS, gear: GearRuling = GearRuling.LENT
) -> None:
    """The DM's word is also his exception for a knight of no rank."""
    act.require_dm()
    who = card(act.sight, knight)
    if who.is_entered:
        raise Refused(f"{who} is entered already.")
    if who.particulars.melee_only:
        raise Refused(f"{who} comes only for the melee, which needs no entry.")
    if who.status == Status.DISQUALIFIED:
        raise Refused(f"{who} is disqualified. To readmit, correct that ruling.")
    if who.entry and who.has_a_place:
        act.record(f"{who} returns to the tournament.")
        act.write(who.entry.restated(status=Status.ENTERED))
        return
    if reason := why_entry_is_over(act.sight):
        raise Refused(reason)
    if terms is Terms.PAYS and (reason := why_cannot_pay(who, act.customs)):
        raise Refused(reason)
    fee = 0 if terms is Terms.LET_OFF else fee_for(who, act.customs)
    how = {
        Terms.PAYS: f"and pays {fee:,} gp",
        Terms.SPONSORED: f"and a sponsor pays the {fee:,} gp",
        Terms.LET_OFF: "and is let off the fee",
    }[terms]
    act.tell(f"{who} enters as {who.jousting_class}, {how}.")
    if terms is Terms.SPONSORED:
        act.write(_sponsorship(knight, fee))
    _enter(act, [(who, fee)], gear)


@action
def receive_knight(act: Act, *, arrival: Arrival, enter: bool) -> None:
    """One who cannot enter unaided waits at the gate, where the roll says why."""
    [knight] = add_knights(act, arrivals=[arrival])
    may_enter = enter and not why_entry_is_over(act.sight)
    if may_enter and admissible(cards(act.sight, [knight]), act.customs):
        admit(act, knight=knight)


@action
def find_a_rival(act: Act, *, knight: int) -> None:
    """Generate and enter a knight of his class."""
    jousting_class = card(act.sight, knight).jousting_class
    [rival] = generate_knights(act, count=1, jousting_class=jousting_class)
    admit(act, knight=rival, terms=Terms.SPONSORED)


@action
def admit_everyone(
    act: Act, *, excused: Collection[int] = (), gear: GearRuling = GearRuling.LENT
) -> None:
    """All who need no ruling, and the `excused` of those who do. The rest stay at the gate.

    Sponsors pay for the excused who cannot, and `gear` is the ruling on all that is flagged.
    """
    act.require_dm()
    if reason := why_entry_is_over(act.sight):
        raise Refused(reason)
    knights, customs = cards(act.sight), act.customs
    ruled_on = [knight for knight in held(knights, customs) if knight.id in excused]
    fees = [(k, fee_for(k, customs)) for k in admissible(knights, customs) + ruled_on]
    if not fees:
        raise Refused("Nobody at the gate can enter without your ruling.")
    who = (
        f"{fees[0][0]} enters and pays" if len(fees) == 1 else f"{len(fees)} knights enter and pay"
    )
    act.record(f"{who} {sum(fee for _, fee in fees):,} gp.")
    if poor := [knight for knight in ruled_on if why_cannot_pay(knight, customs)]:
        act.tell(f"Sponsors pay for {some_of(poor)}.")
        act.write_all(_sponsorship(knight.id, fee_for(knight, customs)) for knight in poor)
    if flagged := [knight for knight in ruled_on if knight.flags(customs)]:
        act.tell(f"The gear of {some_of(flagged)}: {gear.label.lower()}.")
    _enter(act, fees, gear)


@action
def turn_away(act: Act, *, knight: int) -> None:
    act.require_dm()
    who = card(act.sight, knight)
    if who.entry:
        raise Refused(f"{who} is not waiting at the gate.")
    act.record(f"{who} is turned away at the gate.")
    act.write(
        Entry(knight_id=knight, status=Status.TURNED_AWAY, jousting_class=who.jousting_class, fee=0)
    )


@action
def withdraw(act: Act, *, knight: int) -> None:
    """His results and his fee stand."""
    act.require_dm()
    who, entry = entered(act, knight)
    act.record(f"{who} withdraws from the tournament.")
    act.write(entry.restated(status=Status.WITHDRAWN))


@action
def place_in_class(act: Act, *, knight: int, jousting_class: JoustingClass) -> None:
    """For an unknown knight, or one who is alone in his class. His victories go with him."""
    act.require_dm()
    who, entry = entered(act, knight)
    if jousting_class is who.jousting_class and entry.is_placed:
        raise Refused(f"{who} rides as {jousting_class} already.")
    act.record(f"The judges place {who} as {jousting_class}.")
    act.write(entry.restated(jousting_class=jousting_class, is_placed=True))


@action
def rule_on_gear(act: Act, *, knight: int, gear: GearRuling) -> None:
    act.require_dm()
    who, entry = entered(act, knight)
    if not (flags := who.flags(act.customs)):
        raise Refused(f"The heralds find nothing wrong with the gear of {who}.")
    act.record(f"{who} has {listed(flags)}. The ruling: {gear.label.lower()}.")
    act.write(entry.restated(gear_ruling=gear))


def entered(act: Act, knight: int) -> tuple[Card, Entry]:
    who = card(act.sight, knight)
    if not who.entry or not who.is_entered:
        raise Refused(f"{who} is not entered.")
    return who, who.entry


def _sponsorship(knight: int, fee: int) -> PurseLine:
    return PurseLine(knight_id=knight, gold=fee, reason=SPONSOR, from_outside=True)


def _enter(act: Act, fees: list[tuple[Card, int]], gear: GearRuling) -> None:
    act.write_all(
        Entry(
            knight_id=knight.id,
            jousting_class=knight.jousting_class,
            fee=fee,
            gear_ruling=gear if knight.flags(act.customs) else "",
            is_placed=not (knight.particulars.newcomer and act.sight.is_practice),
        )
        for knight, fee in fees
    )
    act.write_all(line for k, fee in fees for line in payment(k.id, None, fee, "Entry fee"))
