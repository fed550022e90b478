"""Fouls, and the rulings on them."""

from knights.cards import Card, card
from knights.models import Cry, Entry
from lists.actions.corrections import called, resume_match
from lists.actions.matches import end_match, in_hand
from lists.field import Field
from lists.fixtures import outcome_of
from lists.fouls import TOYLE, TOYLE_STRIKES, Offence
from lists.models import Foul, Ruling, ToyleStrike
from lists.rebooking import rebook_after_clearing
from lists.riding import Riding
from lists.rules.combat import Outcome, Reason
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.customs import Penalty
from tourney.core.rules.names import counted
from tourney.core.rules.prompts import Side

NEW_RULING = "A new ruling"


@action
def call_foul(
    act: Act,
    *,
    knight: int,
    name: str,
    penalty: Penalty,
    disgrace: bool = False,
    match: int | None = None,
) -> None:
    """In a `match` a penalty forfeits it; outside one it cancels a victory."""
    act.require_judge()
    if match is None or penalty is Penalty.DISQUALIFICATION:
        act.require_dm()
    if match is not None:
        act.enter_list(called(act, match).list_number)
    if not (who := card(act.sight, knight)).has_a_place and not who.particulars.melee_only:
        raise Refused(f"{who} is not entered.")
    judge_foul(act, knight=knight, name=name, penalty=penalty, disgrace=disgrace, match=match)


def judge_foul(
    act: Act,
    *,
    knight: int,
    name: str,
    penalty: Penalty,
    disgrace: bool = False,
    match: int | None = None,
) -> None:
    """Also for a foul that a player's own action commits, and that needs no DM to see."""
    who = card(act.sight, knight)
    if match is not None and knight not in called(act, match).knights:
        raise Refused(f"{who} did not ride in that match.")
    if match is None and penalty is Penalty.DISQUALIFICATION:
        match = next(
            (m.id for m in Field(act.sight).matches(who) if m.call and not m.outcome), None
        )
    words = f"{name}: {_sentence(who, penalty, in_a_match=match is not None)}"
    act.tell(words)
    foul = act.write(Foul(knight_id=knight, match_id=match, name=name))
    _rule(act, foul.pk, penalty, disgrace, was=None)
    act.write(Cry(knight_id=knight, heading="A foul", words=words))


@action
def strike_toyle(act: Act, *, match: int, side: Side) -> None:
    act.require_judge()
    riding = in_hand(act, match)
    who = card(act.sight, riding.knights[side])
    strikes = riding.toyle_strikes[side] + 1
    words = f"{who} strikes the toyle ({strikes} in this match)."
    act.record(words)
    act.write(ToyleStrike(match_id=match, side=side))
    if strikes % TOYLE_STRIKES:
        act.write(Cry(knight_id=who.id, heading="The toyle", words=words))
    else:
        judge_foul(act, knight=who.id, name=TOYLE, penalty=act.customs.toyle_penalty, match=match)


@action
def correct_toyle(act: Act, *, match: int, side: Side, strikes: int) -> None:
    """However old. A foul is called or quashed for each third strike that comes or goes."""
    act.require_dm()
    riding = called(act, match)
    who, old = card(act.sight, riding.knights[side]), riding.toyle_strikes[side]
    if not riding.system.is_mounted:
        raise Refused("There is no toyle on foot.")
    if strikes == old or strikes < 0:
        raise Impossible(f"Give another count than {old}, and none below 0.")
    act.record(f"A correction. {who} struck the toyle {counted(strikes, 'time')}, not {old}.")
    act.write(ToyleStrike(match_id=match, side=side, strikes=strikes - old))
    fouls = strikes // TOYLE_STRIKES - old // TOYLE_STRIKES
    for _ in range(fouls):
        judge_foul(act, knight=who.id, name=TOYLE, penalty=act.customs.toyle_penalty, match=match)
    his = [o for o in Field(act.sight).offences_of(who) if (o.match, o.name) == (match, TOYLE)]
    for offence in his[strikes // TOYLE_STRIKES :] if fouls < 0 else ():
        words = f"{TOYLE}: {_sentence(who, None, in_a_match=True)}"
        act.tell(words)
        _rule(act, offence.id, None, False, was=offence.penalty)
        act.write(Cry(knight_id=who.id, heading=NEW_RULING, words=words))


@action
def correct_ruling(act: Act, *, foul: int, penalty: Penalty | None, disgrace: bool = False) -> None:
    """However old. With no penalty the foul is quashed, and a match that it ended is ridden on."""
    act.require_dm()
    field = Field(act.sight)
    old = next((offence for offence in field.offences if offence.id == foul), None)
    if not old:
        raise Refused("The chronicle has no such foul.")
    if (penalty, _is_disgrace(penalty, disgrace)) == (old.penalty, old.is_disgrace):
        raise Refused("That is the ruling already.")
    who = field.knights[old.knight]
    sentence = _sentence(who, penalty, in_a_match=old.match is not None)
    act.record(f"The judges think again. {old.name}: {sentence}")
    _rule(act, foul, penalty, disgrace, was=old.penalty)
    act.write(Cry(knight_id=who.id, heading=NEW_RULING, words=f"{old.name}: {sentence}"))


def _is_disgrace(penalty: Penalty | None, disgrace: bool) -> bool:
    return penalty is Penalty.DISQUALIFICATION or (disgrace and penalty is not None)


def _sentence(who: Card, penalty: Penalty | None, *, in_a_match: bool) -> str:
    return {
        None: f"{who} is cleared.",
        Penalty.WARNING: f"{who} is warned.",
        Penalty.LOSS: f"{who} forfeits {'the match' if in_a_match else 'a victory'}.",
        Penalty.DISQUALIFICATION: f"{who} is disqualified, and leaves in disgrace.",
    }[penalty]


def _rule(
    act: Act, foul: int, penalty: Penalty | None, disgrace: bool, was: Penalty | None
) -> None:
    """Write the ruling, and bring the match and the entry into line with all that now stand."""
    is_disgrace = _is_disgrace(penalty, disgrace)
    act.write(Ruling(foul_id=foul, penalty=penalty or "", is_disgrace=is_disgrace))
    field = Field(act.sight)
    offence = next(offence for offence in field.offences if offence.id == foul)
    who = field.knights[offence.knight]
    if offence.match and (riding := Riding.of(act.sight, offence.match)):
        _forfeit(act, riding, [o for o in field.offences if o.match == offence.match])
    entry = who.entry or Entry(knight_id=who.id, jousting_class=who.jousting_class, fee=0)
    banned = any(o.penalty is Penalty.DISQUALIFICATION for o in field.offences_of(who))
    if penalty is Penalty.DISQUALIFICATION:
        act.write(entry.restated(status=Entry.Status.DISQUALIFIED))
    elif was is Penalty.DISQUALIFICATION and not banned and who.status == Entry.Status.DISQUALIFIED:
        act.write(entry.restated(status=_status_before_disqualification(act, who.id)))
        rebook_after_clearing(act, who.id)


def _status_before_disqualification(act: Act, knight: int) -> str:
    """A knight who came only for the melee had no entry, and returns to the field."""
    entries = act.sight.within(Entry.objects.filter(knight=knight))
    earlier = entries.exclude(status=Entry.Status.DISQUALIFIED).last()
    return earlier.status if earlier else Entry.Status.ENTERED


def _forfeit(act: Act, riding: Riding, offences: list[Offence]) -> None:
    """Bring a match into line with its fouls. The DM's own result overrules earlier penalties."""
    if riding.result and not riding.outcome:
        return  # A match that was called off has nothing to forfeit.
    declared = [result for result in riding.results if result.reason == Reason.DECLARED]
    overruled = declared[-1].deed_id if declared else 0
    if offenders := {o.knight for o in offences if o.forfeits and o.penalised > overruled}:
        blameless = [side for side in Side if riding.knights[side] not in offenders]
        outcome = Outcome(blameless[0] if blameless else None, Reason.FORFEIT)
        if outcome != riding.outcome:
            end_match(act, riding, outcome, riding.tallies, len(riding.passes))
    elif riding.outcome and riding.outcome.reason is Reason.FORFEIT:
        ridden = [r for r in riding.results if r.call == riding.call and r.reason != Reason.FORFEIT]
        if earlier := declared or ridden:
            restored = outcome_of(earlier[-1].winner, earlier[-1].reason)
            end_match(act, riding, restored, riding.tallies, len(riding.passes))
        else:
            resume_match(act, riding)
