"""What must follow for ransoms, prizes and wagers from any deed, in the same transaction."""

from typing import Any

from django.dispatch import receiver

from lists.field import Field, Kind
from lists.models import Call, Match, Pass, Result, Roll
from melee.models import Capture
from tourney.core.acts import Act, deed_done
from tourney.prizes.actions.awards import revoke_unearned
from tourney.prizes.actions.debts import let_npcs_repay
from tourney.prizes.actions.ransom import Victory, reconcile_claims, suspend_claims
from tourney.prizes.actions.wagers import settle_wagers
from tourney.prizes.books import open_books
from tourney.prizes.models import Announcement, Claim


@receiver(deed_done)
def keep_the_books_true(act: Act, **_: Any) -> None:
    if all(isinstance(row, Roll | Pass) for row in act.written):
        return
    if paying := [result for result in act.wrote(Result) if result.payments]:
        _pay_the_gains(act, paying)
    ended = [result.match_id for result in act.wrote(Result) if result.call_id]
    if ended and (act.customs.ransom or act.sight.rows(Claim).exists()):
        reconcile_claims(act, _victories(Field(act.sight), ended))
    if act.customs.ransom and (in_hand := {call.match_id for call in act.wrote(Call)} - set(ended)):
        suspend_claims(act, [f"match-{match}" for match in in_hand])
    if act.customs.ransom and (captures := act.wrote(Capture)):
        reconcile_claims(act, {f"capture-{c.pk}": (c.captor_id, c.captive_id) for c in captures})
    if act.sight.rows(Announcement).exists():
        revoke_unearned(act)


@receiver(deed_done)
def keep_wagers_with_their_matches(act: Act, **_: Any) -> None:
    if matches := {row.match_id for row in act.written if isinstance(row, Call | Result)}:
        settle_wagers(act, sorted(matches))


@receiver(deed_done)
def repay_debts_from_new_gold(act: Act, **_: Any) -> None:
    """Run last, when the deed has made all its other payments."""
    if act.customs.npcs_answer:
        let_npcs_repay(act)


def _pay_the_gains(act: Act, results: list[Result]) -> None:
    """What a correction takes back, and he has spent, becomes a debt to the host."""
    matches = Match.objects.in_bulk([result.match_id for result in results])
    with open_books(act) as books:
        for result in results:
            pair = matches[result.match_id].red_id, matches[result.match_id].blue_id
            for knight, payments in zip(pair, result.payments, strict=True):
                for reason, gold in payments.items():
                    if gold > 0:
                        books.give_prize(knight, gold, reason)
                    else:
                        books.take_back_prize(knight, -gold, f"{reason}, taken back")


def _victories(field: Field, ended: list[int]) -> dict[str, Victory | None]:
    """Nothing is due after practice, a decider or a double fall."""
    won = {
        f.id: (f.winner, f.foe_of(f.winner))
        for f in field.ridden
        if f.winner and f.kind == Kind.JOUST
    }
    return {f"match-{match}": won.get(match) for match in ended}
