"""Names and introductions. A guest's wait for the DM; the DM's own need no leave."""

from knights.cards import card
from tourney.core.acts import Act, action
from tourney.core.refusals import AlreadyDone, Refused
from tourney.core.rules.names import MAX_NAME
from tourney.crowd.actions.guests import acting_guest, require_unused
from tourney.crowd.models import Verdict, Words
from tourney.crowd.stands import Petition, Stands

MAX_INTRODUCTION = 160
MAX_WAITING = 3


def longest(petition: Petition) -> int:
    return MAX_INTRODUCTION if petition.knight else MAX_NAME


@action
def ask_for_name(act: Act, *, guest: int, name: str) -> None:
    stands = Stands(act.sight)
    who = acting_guest(act, stands, guest)
    if who.naming.is_waiting:
        raise Refused(f"The DM has yet to rule on the name {who.naming.text}.")
    require_unused(stands, name, guest)
    act.record(f"{who} asks to be called {name}.")
    _submit(act, Words(guest_id=guest, text=name))


@action
def introduce(act: Act, *, knight: int, text: str, guest: int | None = None) -> None:
    """The herald cries it whenever that knight is called to the lists."""
    stands = Stands(act.sight)
    if guest is None:
        act.require_dm()
    author = "The herald" if guest is None else acting_guest(act, stands, guest)
    if not act.customs.introductions:
        raise Refused("No introductions are cried at this tournament.")
    if guest and sum(petition.guest == guest for petition in stands.waiting) >= MAX_WAITING:
        raise Refused("The DM has yet to read what you sent before.")
    act.record(f"{author} writes an introduction for {card(act.sight, knight)}.")
    _submit(act, Words(guest_id=guest, knight_id=knight, text=text))


@action
def approve_words(act: Act, *, words: int, text: str = "") -> None:
    """As they were written, unless the DM gives a `text` of his own."""
    stands, petition = _before_the_dm(act, words)
    text = text or petition.text
    if petition.approved == text:
        raise AlreadyDone
    if not petition.knight:
        require_unused(stands, text, petition.guest)
    act.record(f"The DM approves {_what(act, petition)}: {text}")
    act.write(Verdict(words_id=words, text=text))


@action
def refuse_words(act: Act, *, words: int) -> None:
    """Or take them down, if they were approved."""
    _, petition = _before_the_dm(act, words)
    if petition.approved == "":
        raise AlreadyDone
    act.record(f"The DM refuses {_what(act, petition)}.")
    act.write(Verdict(words_id=words))


def find(stands: Stands, words: int) -> Petition:
    if words not in stands.petitions:
        raise Refused("Those words are no longer before you.")
    return stands.petitions[words]


def _before_the_dm(act: Act, words: int) -> tuple[Stands, Petition]:
    act.require_dm()
    stands = Stands(act.sight)
    return stands, find(stands, words)


def _submit(act: Act, words: Words) -> None:
    act.write(words)
    if act.actor.is_dm:
        act.write(Verdict(words=words, text=words.text))


def _what(act: Act, petition: Petition) -> str:
    knight = petition.knight and card(act.sight, petition.knight)
    return f"an introduction for {knight}" if knight else "a guest's name"
