"""Claiming a beaten knight's arms and mount, and ransoming them."""

from collections.abc import Collection, Mapping

from knights.models import Cry, Kit
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.names import listed
from tourney.core.rules.schema import Word
from tourney.prizes.books import Books, open_books
from tourney.prizes.claims import Case, State
from tourney.prizes.models import Claim

Victory = tuple[int, int]
"""The winner and the loser."""


class Answer(Word):
    PAY = "pay the ransom"
    PART = "pay what the purse holds and owe the rest"
    OWE = "owe it all"
    GOODS = "give up the goods"


@action
def press_claim(act: Act, *, claim: int, ransom: int | None = None) -> None:
    """Only the DM can name another sum than the goods' value, as he might for magic."""
    with open_books(act) as books:
        case = books.case(claim, State.OFFERED)
        act.require_seat(case.winner)
        if ransom not in (None, case.ransom):
            act.require_dm()
        case = books.step(case, State.PRESSED, ransom)
        winner, loser = books.knights[case.winner], books.knights[case.loser]
        words = f"{winner} claims the arms and horse of {loser}, or {case.ransom:,} gp in ransom."
        act.record(words)
        if answer := _let_npcs_answer(act, books, case):
            act.tell(answer)
        act.write(Cry(knight_id=winner.id, heading="A claim", words=f"{words} {answer}".strip()))


@action
def waive_claim(act: Act, *, claim: int) -> None:
    with open_books(act) as books:
        case = books.case(claim, State.OFFERED, State.PRESSED)
        act.require_seat(case.winner)
        words = f"{books.knights[case.winner]} waives the claim on {books.knights[case.loser]}."
        act.record(words)
        books.step(case, State.WAIVED)
        act.write(Cry(knight_id=case.winner, heading="A courtesy", words=words))


@action
def answer_claim(act: Act, *, claim: int, answer: Answer, friend: int | None = None) -> None:
    """A `friend` makes up what the loser lacks. That is another's gold, so it takes the DM."""
    with open_books(act) as books:
        case = books.case(claim, State.PRESSED)
        act.require_seat(case.loser)
        act.require_price(case.ransom)
        helped = ""
        if friend is not None:
            act.require_dm()
            helped = _help(books, case, friend, answer)
        words = helped + _settle(books, case, answer)
        act.record(words)
        act.write(Cry(knight_id=case.loser, heading="Ransom", words=words))


@action
def redeem_goods(act: Act, *, claim: int) -> None:
    with open_books(act) as books:
        case = books.case(claim, State.FORFEITED)
        act.require_seat(case.loser)
        winner, loser = books.knights[case.winner], books.knights[case.loser]
        act.require_price(case.ransom)
        due = case.ransom - books.set_off(loser.id, winner.id, case.ransom)
        books.pay(loser.id, winner.id, due, f"Gear of {loser} redeemed from {winner}")
        act.record(f"{loser} redeems arms and horse from {winner} for {case.ransom:,} gp.")
        _hand_back(books, case)
        books.step(case, State.RANSOMED)


@action
def reopen_claim(act: Act, *, claim: int) -> None:
    """However old: the gold or the goods go back, and the winner decides again."""
    act.require_dm()
    with open_books(act) as books:
        case = books.case(claim, State.WAIVED, State.RANSOMED, State.FORFEITED, State.PRESSED)
        winner, loser = books.knights[case.winner], books.knights[case.loser]
        _reverse(books, case)
        if not books.knights[loser.id].goods:
            raise Refused(f"{loser} has lost those goods to another since.")
        act.record(f"The claim of {winner} on {loser} is opened again.")
        books.step(case, State.OFFERED)


def reconcile_claims(act: Act, victories: Mapping[str, Victory | None]) -> None:
    """Give each victory its claim, and void the claim of any that no longer stands."""
    with open_books(act) as books:
        standing = {c.source: c for c in books.cases.values() if c.state is not State.VOID}
        fresh = {}
        for source, victory in victories.items():
            old = standing.get(source)
            if old and (old.winner, old.loser) == victory:
                continue
            if old:
                _reverse(books, books.cases[old.id])
                books.step(old, State.VOID)
            if victory and act.customs.ransom:
                fresh[source] = victory
        claims = act.write_all(
            Claim(source=source, winner_id=winner, loser_id=loser, goods=k.goods, kit=k.kit)
            for source, (winner, loser) in fresh.items()
            if (k := books.knights[loser]).goods
        )
        for c in claims:
            value = sum(c.goods.values())
            case = Case(
                c.pk, c.source, c.winner_id, c.loser_id, c.goods, c.kit, State.OFFERED, value
            )
            _let_npcs_answer(act, books, books.step(case, State.OFFERED))


def suspend_claims(act: Act, sources: Collection[str]) -> None:
    """Nothing is claimed for a match that is in hand again. Its new result will make a claim."""
    with open_books(act) as books:
        for case in list(books.cases.values()):
            if case.is_open and case.source in sources:
                books.step(case, State.VOID)


def _let_npcs_answer(act: Act, books: Books, case: Case) -> str:
    """Left to themselves they always claim, and never part with their horses."""
    if not act.customs.npcs_answer:
        return ""
    if case.state is State.OFFERED and not books.knights[case.winner].is_played:
        case = books.step(case, State.PRESSED)
    if case.state is State.PRESSED and not books.knights[case.loser].is_played:
        return _settle(books, case, Answer.PART)
    return ""


def _help(books: Books, case: Case, friend: int, answer: Answer) -> str:
    loser = books.knights[case.loser]
    if answer is not Answer.PAY:
        raise Refused("A friend helps only to pay the ransom in full.")
    if friend == case.loser or friend not in books.knights:
        raise Refused("Choose another knight for the friend.")
    if (lacking := case.gold_due(books.debts) - loser.purse) <= 0:
        raise Refused(f"{loser} can pay without help.")
    books.pay(friend, loser.id, lacking, f"{books.knights[friend]} helps {loser} with a ransom")
    return f"{books.knights[friend]} puts up {lacking:,} gp. "


def _settle(books: Books, case: Case, answer: Answer) -> str:
    winner, loser = books.knights[case.winner], books.knights[case.loser]
    if answer is Answer.GOODS:
        books.set_kit(loser.id, Kit.State.FORFEITED)
        books.step(case, State.FORFEITED)
        for other in list(books.cases.values()):
            if other.is_open and other.loser == loser.id:
                books.step(other, State.LAPSED)
        return f"{loser} gives up arms, armour and horse to {winner}."
    set_off = books.set_off(loser.id, winner.id, case.ransom)
    due = case.ransom - set_off
    now = {Answer.PAY: due, Answer.PART: min(due, loser.purse), Answer.OWE: 0}[answer]
    books.pay(loser.id, winner.id, now, f"Ransom of {loser} to {winner}")
    books.owe(loser.id, winner.id, due - now)
    books.step(case, State.RANSOMED)
    if now == case.ransom:
        return f"{loser} pays {winner} a ransom of {now:,} gp."
    steps = {
        f"sets {set_off:,} gp against the debt of {winner}": set_off,
        f"pays {now:,} gp": now,
        f"owes {winner} {due - now:,} gp": due - now,
    }
    return f"{loser} {listed([words for words, gold in steps.items() if gold])}."


def _reverse(books: Books, case: Case) -> None:
    """Gold that has been spent since becomes a debt."""
    if case.state is State.RANSOMED:
        winner, loser = books.knights[case.winner], books.knights[case.loser]
        books.collect(winner.id, loser.id, case.ransom, f"Ransom returned by {winner} to {loser}")
    elif case.state is State.FORFEITED:
        _hand_back(books, case)
        for other in list(books.cases.values()):
            if other.state is State.LAPSED and other.loser == case.loser:
                books.step(other, State.OFFERED)


def _hand_back(books: Books, case: Case) -> None:
    if books.knights[case.loser].kit != Kit.State.OWN:
        books.set_kit(case.loser, case.kit)
