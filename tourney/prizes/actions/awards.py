"""Planning prizes, and announcing them one at a time."""

from knights.cards import card
from lists.field import Field
from lists.titles import State
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.schema import Word
from tourney.core.steering import follow_again
from tourney.prizes.books import open_books
from tourney.prizes.models import Announcement, Award
from tourney.prizes.models.awards import describe
from tourney.prizes.programme import EXTRA, Prize, Programme


class Sovereign(Word):
    QUEEN = "queen"
    KING = "king"


@action
def add_prize(
    act: Act, *, title: str, gold: int = 0, thing: str = "", knight: int | None = None, to: str = ""
) -> None:
    """For a side contest such as archery, or for anything else that the judges would honour."""
    act.require_dm()
    who = _recipient(act, knight, to)
    if not who:
        raise Impossible("Choose a knight, or give a name.")
    deed = act.record(f"{title}: {who} is to have {describe(gold, thing)}.")
    slot = f"{EXTRA}-{deed.number}"
    act.write(Award(slot=slot, title=title, gold=gold, thing=thing, knight_id=knight, to=to))


@action
def revise_prize(
    act: Act,
    *,
    slot: str,
    title: str,
    gold: int = 0,
    thing: str = "",
    knight: int | None = None,
    to: str = "",
) -> None:
    """With no recipient it goes to whoever earns it. A champion's always does."""
    act.require_dm()
    prize = unannounced(Programme(Field(act.sight)), slot)
    who = _recipient(act, knight, to)
    if who and prize.jousting_class:
        raise Refused("That prize goes to the champion. Rule on the title instead.")
    if not who and prize.is_extra:
        raise Impossible("Choose a knight, or give a name.")
    act.record(f"{title}: the prize is now {describe(gold, thing)}.")
    act.write(Award(slot=slot, title=title, gold=gold, thing=thing, knight_id=knight, to=to))


@action
def strike_prize(act: Act, *, slot: str) -> None:
    act.require_dm()
    prize = unannounced(Programme(Field(act.sight)), slot)
    if prize.jousting_class:
        raise Refused("A champion is always announced. The judges can leave the title vacant.")
    act.record(f"{prize.title} is struck from the ceremony.")
    act.write(Award(slot=slot, title=prize.title, gold=0, is_struck=True))


@action
def name_sovereign(act: Act, *, champion: int, name: str, style: Sovereign) -> None:
    """Anyone at all. The room hears the name only when the DM announces it."""
    act.require_seat(champion)
    programme = Programme(Field(act.sight))
    crowned = any(
        a.knight_id == champion and a.jousting_class for a in programme.announced.values()
    )
    if f"crown-{champion}" not in programme.slots or not (crowned or act.actor.is_dm):
        raise Refused("That knight has no crown to bestow.")
    prize = unannounced(programme, f"crown-{champion}")
    title = f"{style.label} of love and beauty"
    act.record(f"{prize.named_by} names {name} {title.lower()}.")
    act.write(Award(slot=prize.slot, title=title, to=name, gold=prize.gold, thing=prize.thing))


@action
def announce_prize(act: Act, *, key: str) -> None:
    act.require_dm()
    prizes = {prize.key: prize for prize in Programme(Field(act.sight)).prizes}
    if not (prize := prizes.get(key)) or not prize.recipient:
        raise Refused("That prize has no winner yet.")
    if prize.announced:
        raise Refused("That prize has been announced.")
    act.record(f"{prize.title}: {prize.recipient} receives {prize.prize}.")
    knight = prize.knight.id if prize.knight else None
    act.write(
        Announcement(
            key=key,
            title=prize.title,
            jousting_class=prize.jousting_class,
            knight_id=knight,
            to=prize.to,
            named_by_id=prize.named_by.id if prize.named_by else None,
            gold=prize.gold,
            thing=prize.thing,
            shares=prize.shares,
        )
    )
    with open_books(act) as books:
        books.give_prize(knight, prize.gold, prize.title)
    follow_again(act)


@action
def take_back_prize(act: Act, *, key: str) -> None:
    """It returns to the programme, to be changed or announced again."""
    act.require_dm()
    if not (announcement := Programme(Field(act.sight)).announced.get(key)):
        raise Refused("That prize has not been announced.")
    act.record(f"{announcement.title} is taken back.")
    _revoke(act, [announcement])


def revoke_unearned(act: Act) -> None:
    """A correction or a disqualification has passed a title on, and its prize must follow."""
    programme = Programme(Field(act.sight))
    if any(contest.state is State.OPEN for contest in programme.contests):
        return
    earned = {(prize.key, prize.shares) for prize in programme.prizes}
    unearned = [a for key, a in programme.announced.items() if (key, a.shares) not in earned]
    for announcement in unearned:
        act.tell(f"{announcement.title} is taken back.")
    if unearned:
        _revoke(act, unearned)


def unannounced(programme: Programme, slot: str) -> Prize:
    if slot not in programme.slots:
        raise Refused("The ceremony has no such prize.")
    if any(key.rpartition("-")[0] == slot for key in programme.announced):
        raise Refused("That prize has been announced. Take it back first.")
    return programme.slots[slot][0]


def _revoke(act: Act, announcements: list[Announcement]) -> None:
    act.write_all(
        Announcement(key=a.key, title=a.title, gold=0, is_revoked=True) for a in announcements
    )
    with open_books(act) as books:
        for a in announcements:
            books.take_back_prize(a.knight_id, a.gold, f"{a.title}, taken back")


def _recipient(act: Act, knight: int | None, to: str) -> str:
    if knight is not None and to:
        raise Impossible("Choose a knight or give a name, not both.")
    return to if knight is None else card(act.sight, knight).name
