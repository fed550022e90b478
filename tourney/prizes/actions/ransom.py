"""Claiming a beaten knight's arms and mount, and ransoming them."""

from collections.abc import Collection, Mapping

from knights.models import Cry, Kit
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext, action
from tourney.engine.names import listed
from tourney.engine.schema import LenientEnum
from tourney.prizes.actions.ledger import Ledger, open_ledger
from tourney.prizes.models import Claim
from tourney.prizes.selectors.claims import ClaimState, State

Victory = tuple[int, int]
"""The winner and the loser."""


class Answer(LenientEnum):
    PAY = "pay the ransom"
    PART = "pay what the purse holds and owe the rest"
    OWE = "owe it all"
    GOODS = "give up the goods"


@action
def press_claim(ctx: ActionContext, *, claim: int, ransom: int | None = None) -> None:
    """Only the DM can name another sum than the goods' value, as he might for magic."""
    with open_ledger(ctx) as ledger:
        case = ledger.case(claim, State.OFFERED)
        ctx.require_seat(case.winner)
        if ransom not in (None, case.ransom):
            ctx.require_dm()
        case = ledger.step(case, State.PRESSED, ransom)
        winner, loser = ledger.knights[case.winner], ledger.knights[case.loser]
        words = f"{winner} claims the arms and horse of {loser}, or {case.ransom:,} gp in ransom."
        ctx.log(words)
        if answer := _let_npcs_answer(ctx, ledger, case):
            ctx.add_to_log(answer)
        ctx.write(Cry(knight_id=winner.id, heading="A claim", words=f"{words} {answer}".strip()))


@action
def waive_claim(ctx: ActionContext, *, claim: int) -> None:
    with open_ledger(ctx) as ledger:
        case = ledger.case(claim, State.OFFERED, State.PRESSED)
        ctx.require_seat(case.winner)
        words = f"{ledger.knights[case.winner]} waives the claim on {ledger.knights[case.loser]}."
        ctx.log(words)
        ledger.step(case, State.WAIVED)
        ctx.write(Cry(knight_id=case.winner, heading="A courtesy", words=words))


@action
def answer_claim(
    ctx: ActionContext, *, claim: int, answer: Answer, friend: int | None = None
) -> None:
    """A `friend` makes up what the loser lacks. That is another's gold, so it takes the DM."""
    with open_ledger(ctx) as ledger:
        case = ledger.case(claim, State.PRESSED)
        ctx.require_seat(case.loser)
        ctx.require_price(case.ransom)
        helped = ""
        if friend is not None:
            ctx.require_dm()
            helped = _help(ledger, case, friend, answer)
        words = helped + _settle(ledger, case, answer)
        ctx.log(words)
        ctx.write(Cry(knight_id=case.loser, heading="Ransom", words=words))


@action
def redeem_goods(ctx: ActionContext, *, claim: int) -> None:
    with open_ledger(ctx) as ledger:
        case = ledger.case(claim, State.FORFEITED)
        ctx.require_seat(case.loser)
        winner, loser = ledger.knights[case.winner], ledger.knights[case.loser]
        ctx.require_price(case.ransom)
        due = case.ransom - ledger.set_off(loser.id, winner.id, case.ransom)
        ledger.pay(loser.id, winner.id, due, f"Gear of {loser} redeemed from {winner}")
        ctx.log(f"{loser} redeems arms and horse from {winner} for {case.ransom:,} gp.")
        _hand_back(ledger, case)
        ledger.step(case, State.RANSOMED)


@action
def reopen_claim(ctx: ActionContext, *, claim: int) -> None:
    """However old: the gold or the goods go back, and the winner decides again."""
    ctx.require_dm()
    with open_ledger(ctx) as ledger:
        case = ledger.case(claim, State.WAIVED, State.RANSOMED, State.FORFEITED, State.PRESSED)
        winner, loser = ledger.knights[case.winner], ledger.knights[case.loser]
        _reverse(ledger, case)
        if not ledger.knights[loser.id].goods:
            raise Refused(f"{loser} has lost those goods to another since.")
        ctx.log(f"The claim of {winner} on {loser} is opened again.")
        ledger.step(case, State.OFFERED)


def reconcile_claims(ctx: ActionContext, victories: Mapping[str, Victory | None]) -> None:
    """Give each victory its claim, and void the claim of any that no longer stands."""
    with open_ledger(ctx) as ledger:
        standing = {c.source: c for c in ledger.cases.values() if c.state is not State.VOID}
        fresh = {}
        for source, victory in victories.items():
            old = standing.get(source)
            if old and (old.winner, old.loser) == victory:
                continue
            if old:
                _reverse(ledger, ledger.cases[old.id])
                ledger.step(old, State.VOID)
            if victory and ctx.settings.ransom:
                fresh[source] = victory
        claims = ctx.write_all(
            Claim(source=source, winner_id=winner, loser_id=loser, goods=k.goods, kit=k.kit)
            for source, (winner, loser) in fresh.items()
            if (k := ledger.knights[loser]).goods
        )
        for c in claims:
            value = sum(c.goods.values())
            case = ClaimState(
                c.pk, c.source, c.winner_id, c.loser_id, c.goods, c.kit, State.OFFERED, value
            )
            _let_npcs_answer(ctx, ledger, ledger.step(case, State.OFFERED))


def suspend_claims(ctx: ActionContext, sources: Collection[str]) -> None:
    """Nothing is claimed for a match that is in hand again. Its new result will make a claim."""
    with open_ledger(ctx) as ledger:
        for case in list(ledger.cases.values()):
            if case.is_open and case.source in sources:
                ledger.step(case, State.VOID)


def _let_npcs_answer(ctx: ActionContext, ledger: Ledger, case: ClaimState) -> str:
    """Left to themselves they always claim, and never part with their horses."""
    if not ctx.settings.npcs_answer:
        return ""
    if case.state is State.OFFERED and not ledger.knights[case.winner].is_played:
        case = ledger.step(case, State.PRESSED)
    if case.state is State.PRESSED and not ledger.knights[case.loser].is_played:
        return _settle(ledger, case, Answer.PART)
    return ""


def _help(ledger: Ledger, case: ClaimState, friend: int, answer: Answer) -> str:
    loser = ledger.knights[case.loser]
    if answer is not Answer.PAY:
        raise Refused("A friend helps only to pay the ransom in full.")
    if friend == case.loser or friend not in ledger.knights:
        raise Refused("Choose another knight for the friend.")
    if (lacking := case.gold_due(ledger.debts) - loser.purse) <= 0:
        raise Refused(f"{loser} can pay without help.")
    ledger.pay(friend, loser.id, lacking, f"{ledger.knights[friend]} helps {loser} with a ransom")
    return f"{ledger.knights[friend]} puts up {lacking:,} gp. "


def _settle(ledger: Ledger, case: ClaimState, answer: Answer) -> str:
    winner, loser = ledger.knights[case.winner], ledger.knights[case.loser]
    if answer is Answer.GOODS:
        ledger.set_kit(loser.id, Kit.State.FORFEITED)
        ledger.step(case, State.FORFEITED)
        for other in list(ledger.cases.values()):
            if other.is_open and other.loser == loser.id:
                ledger.step(other, State.LAPSED)
        return f"{loser} gives up arms, armour and horse to {winner}."
    set_off = ledger.set_off(loser.id, winner.id, case.ransom)
    due = case.ransom - set_off
    now = {Answer.PAY: due, Answer.PART: min(due, loser.purse), Answer.OWE: 0}[answer]
    ledger.pay(loser.id, winner.id, now, f"Ransom of {loser} to {winner}")
    ledger.owe(loser.id, winner.id, due - now)
    ledger.step(case, State.RANSOMED)
    if now == case.ransom:
        return f"{loser} pays {winner} a ransom of {now:,} gp."
    steps = {
        f"sets {set_off:,} gp against the debt of {winner}": set_off,
        f"pays {now:,} gp": now,
        f"owes {winner} {due - now:,} gp": due - now,
    }
    return f"{loser} {listed([words for words, gold in steps.items() if gold])}."


def _reverse(ledger: Ledger, case: ClaimState) -> None:
    """Gold that has been spent since becomes a debt."""
    if case.state is State.RANSOMED:
        winner, loser = ledger.knights[case.winner], ledger.knights[case.loser]
        ledger.collect(winner.id, loser.id, case.ransom, f"Ransom returned by {winner} to {loser}")
    elif case.state is State.FORFEITED:
        _hand_back(ledger, case)
        for other in list(ledger.cases.values()):
            if other.state is State.LAPSED and other.loser == case.loser:
                ledger.step(other, State.OFFERED)


def _hand_back(ledger: Ledger, case: ClaimState) -> None:
    if ledger.knights[case.loser].kit != Kit.State.OWN:
        ledger.set_kit(case.loser, case.kit)
