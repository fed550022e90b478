"""Touching a shield, and answering for one."""

from knights.cards import Card
from lists import eligibility
from lists.actions.order import book
from lists.challenges import Touch, cry, replied
from lists.field import Field
from lists.models import Answer, Challenge
from lists.reckoning import Reckoning
from lists.spoilers import require_no_spoiler
from lists.terms import lance_custom
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.customs import Customs, LanceHead

Reply = Answer.Reply


@action
def touch_shield(
    act: Act, *, challenger: int, foe: int, lances: LanceHead, beside: bool = False
) -> Challenge:
    act.require_seat(challenger)
    field = Field(act.sight)
    knight, other = field.knight(challenger), field.knight(foe)
    if not beside and lances not in lance_custom(act.sight).heads:
        raise Refused(f"This tournament is not ridden with {lances} lances.")
    require_no_spoiler(field, challenger, foe)
    if reason := eligibility.why_not_challenge(
        field, knight, other, beside, with_leave=act.actor.is_dm
    ):
        raise Refused(reason)
    act.record(cry(act.sight, lances, knight.name, other.name, beside=beside))
    challenge = act.write(
        Challenge(challenger_id=challenger, foe_id=foe, lances=lances, is_beside=beside)
    )
    touch = Touch(challenge.pk, challenger, foe, lances, beside, "", "", challenge.deed_id)
    if crossed := field.open_touch(other, knight, beside):
        act.write(Answer(challenge_id=crossed.id, reply=Reply.CROSSED))
        _answer(act, field, touch, Reply.CROSSED)
        agreed = lances if lances is crossed.lances else LanceHead.BLUNT
        book(act, field, [(foe, challenger)], agreed, beside)
    elif act.customs.npcs_answer and not other.is_played:
        tired = (
            field.event(beside).card(other)
            if beside and not eligibility.is_resting(field, other)
            else other
        )
        if excuse := npc_excuse(tired, LanceHead.BLUNT if beside else lances, act.customs):
            _answer(act, field, touch, Reply.DECLINED, excuse)
        else:
            _answer(act, field, touch, Reply.ACCEPTED)
    return challenge


def npc_excuse(knight: Card, lances: LanceHead, customs: Customs) -> str:
    """Why a non-player knight, left to himself, would not ride with those lances."""
    if knight.health <= customs.retire_at:
        return f"{knight} must rest from wounds."
    if lances is LanceHead.SHARP and knight.health <= 2 * customs.retire_at:
        return f"{knight} is too sore for sharp lances."
    return ""


@action
def accept_challenge(act: Act, *, challenge: int) -> None:
    """The DM may also accept one that was declined: he compels the knight to ride."""
    field = Field(act.sight)
    touch = _touch(field, challenge)
    act.require_seat(touch.foe)
    compelled = act.actor.is_dm and touch.reply == Reply.DECLINED
    if not compelled:
        _require_open(field, touch)
    pair = field.knight(touch.challenger), field.knight(touch.foe)
    if reason := eligibility.why_not_meet(field, *pair, touch.is_beside):
        raise Refused(reason)
    _answer(act, field, touch, Reply.ACCEPTED, "The judges compel it." if compelled else "")


@action
def decline_challenge(act: Act, *, challenge: int) -> None:
    """It may cost him. The challenge of one who is unfit or cannot pay has lapsed, at no cost."""
    field = Field(act.sight)
    touch = _touch(field, challenge)
    act.require_seat(touch.foe)
    _require_open(field, touch)
    event, knight = field.event(touch.is_beside), field.knights[touch.foe]
    cost = event.refusal(knight, field.knights[touch.challenger])
    _answer(act, field, touch, Reply.DECLINED, f"{knight} {cost.words}." if cost else "")
    reckoning = Reckoning(field.knights)
    reckoning.change(event.system.key, knight.id, cost.changes)
    reckoning.write(act)


@action
def withdraw_challenge(act: Act, *, challenge: int) -> None:
    field = Field(act.sight)
    touch = _touch(field, challenge)
    act.require_seat(touch.challenger)
    _require_open(field, touch)
    _answer(act, field, touch, Reply.WITHDRAWN)


def free_challengers(act: Act, field: Field) -> None:
    """Let every open challenge lapse that could no longer be accepted, and say why."""
    for touch in field.open_touches:
        if why := eligibility.why_lapses(field, touch):
            act.write(Answer(challenge_id=touch.id, reply=Reply.LAPSED, why=why))


def _answer(act: Act, field: Field, touch: Touch, reply: str, why: str = "") -> None:
    names = field.knights[touch.challenger].name, field.knights[touch.foe].name
    act.tell(replied(reply, *names, why))
    act.write(Answer(challenge_id=touch.id, reply=reply, why=why))
    if reply == Reply.ACCEPTED:
        book(act, field, [(touch.challenger, touch.foe)], touch.lances, touch.is_beside)


def _touch(field: Field, challenge: int) -> Touch:
    if touch := next((touch for touch in field.touches if touch.id == challenge), None):
        return touch
    raise Refused("That challenge no longer stands.")


def _require_open(field: Field, touch: Touch) -> None:
    require_no_spoiler(field, touch.challenger, touch.foe)
    if touch.reply:
        names = field.knights[touch.challenger].name, field.knights[touch.foe].name
        raise Refused(f"Too late. {replied(touch.reply, *names, touch.why)}")
