"""Names and introductions. A guest's wait for the DM; the DM's own need no leave."""

from knights.selectors.knights import knight_state
from tourney.core.errors import AlreadyDone, Refused
from tourney.core.log.actions import ActionContext, action
from tourney.engine.names import MAX_NAME
from tourney.stands.actions.guests import acting_guest, require_unused
from tourney.stands.models import Verdict, Words
from tourney.stands.selectors.stands import Petition, Stands

MAX_INTRODUCTION = 160
MAX_WAITING = 3


def longest(petition: Petition) -> int:
    return MAX_INTRODUCTION if petition.knight else MAX_NAME


@action
def ask_for_name(ctx: ActionContext, *, guest: int, name: str) -> None:
    stands = Stands(ctx.scope)
    who = acting_guest(ctx, stands, guest)
    if who.naming.is_waiting:
        raise Refused(f"The DM has yet to rule on the name {who.naming.text}.")
    require_unused(stands, name, guest)
    ctx.log(f"{who} asks to be called {name}.")
    _submit(ctx, Words(guest_id=guest, text=name))


@action
def introduce(ctx: ActionContext, *, knight: int, text: str, guest: int | None = None) -> None:
    """The herald cries it whenever that knight is called to the lists."""
    stands = Stands(ctx.scope)
    if guest is None:
        ctx.require_dm()
    author = "The herald" if guest is None else acting_guest(ctx, stands, guest)
    if not ctx.settings.introductions:
        raise Refused("No introductions are cried at this tournament.")
    if guest and sum(petition.guest == guest for petition in stands.waiting) >= MAX_WAITING:
        raise Refused("The DM has yet to read what you sent before.")
    ctx.log(f"{author} writes an introduction for {knight_state(ctx.scope, knight)}.")
    _submit(ctx, Words(guest_id=guest, knight_id=knight, text=text))


@action
def approve_words(ctx: ActionContext, *, words: int, text: str = "") -> None:
    """As they were written, unless the DM gives a `text` of his own."""
    stands, petition = _before_the_dm(ctx, words)
    text = text or petition.text
    if petition.approved == text:
        raise AlreadyDone
    if not petition.knight:
        require_unused(stands, text, petition.guest)
    ctx.log(f"The DM approves {_what(ctx, petition)}: {text}")
    ctx.write(Verdict(words_id=words, text=text))


@action
def refuse_words(ctx: ActionContext, *, words: int) -> None:
    """Or take them down, if they were approved."""
    _, petition = _before_the_dm(ctx, words)
    if petition.approved == "":
        raise AlreadyDone
    ctx.log(f"The DM refuses {_what(ctx, petition)}.")
    ctx.write(Verdict(words_id=words))


def find(stands: Stands, words: int) -> Petition:
    if words not in stands.petitions:
        raise Refused("Those words are no longer before you.")
    return stands.petitions[words]


def _before_the_dm(ctx: ActionContext, words: int) -> tuple[Stands, Petition]:
    ctx.require_dm()
    stands = Stands(ctx.scope)
    return stands, find(stands, words)


def _submit(ctx: ActionContext, words: Words) -> None:
    ctx.write(words)
    if ctx.actor.is_dm:
        ctx.write(Verdict(words=words, text=words.text))


def _what(ctx: ActionContext, petition: Petition) -> str:
    knight = petition.knight and knight_state(ctx.scope, petition.knight)
    return f"an introduction for {knight}" if knight else "a guest's name"
