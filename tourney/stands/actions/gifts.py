"""Actions by which a guest gives a favour or heals a knight."""

from knights.actions.healing import heal
from knights.rules.cures import Cure
from knights.selectors.knights import knight_state
from lists.selectors.state import TournamentState
from tourney.core.errors import AlreadyDone, Refused
from tourney.core.log.actions import ActionContext, action
from tourney.stands.models import Favour, Healing
from tourney.stands.selectors.lookups import acting_guest
from tourney.stands.selectors.stands import Stands, has_given_today, riding_knights


@action
def give_favour(ctx: ActionContext, *, guest: int, knight: int, token: str) -> None:
    """Give a knight a token to wear. It affects no roll unless the DM grants a bonus for it."""
    stands = Stands(ctx.scope)
    who, wearer = acting_guest(ctx, stands, guest), knight_state(ctx.scope, knight)
    if not ctx.settings.favours:
        raise Refused("No favours are worn at this tournament.")
    if (old := stands.favours.get(guest)) and (old.knight_id, old.token) == (knight, token):
        raise AlreadyDone
    if has_given_today(stands, who) and not ctx.actor.is_dm:
        raise Refused("You have given your favour today. You can move it tomorrow.")
    ctx.log(f"{who} gives {wearer} a {token} to wear.")
    ctx.write(Favour(guest_id=guest, knight_id=knight, token=token, day=ctx.scope.today.number))


@action
def work_cure(
    ctx: ActionContext, *, guest: int, knight: int, spell: Cure, value: int | None = None
) -> None:
    """Heal a knight. `value` is the total of the guest's real dice; without it the app rolls."""
    stands = Stands(ctx.scope)
    who = acting_guest(ctx, stands, guest)
    if not ctx.settings.healing:
        raise Refused("Guests do not heal at this tournament.")
    if not who.approved_name:
        raise Refused("The DM must approve your name before you may heal.")
    if not stands.cures_left(who)[spell]:
        raise Refused(f"{who} cannot use {spell} again today.")
    state = TournamentState(ctx.scope)
    patient = state.knight(knight)
    if knight in riding_knights(state):
        raise Refused(f"{patient} is in a match.")
    ctx.log(f"{who} tends {patient}.")
    level_or_roll = stands.powers(who).paladin if spell is Cure.PALADIN else value
    points = heal(ctx, patient, spell, level_or_roll)
    day = ctx.scope.today.number
    ctx.write(Healing(guest_id=guest, knight_id=knight, spell=spell, points=points, day=day))
