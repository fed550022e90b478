"""Finds the guest or the submission that a request names, or refuses."""

from tourney.core.errors import Forbidden, Refused
from tourney.core.log.actions import ActionContext
from tourney.stands.selectors.stands import GuestState, Stands, SubmissionState


def acting_guest(ctx: ActionContext, stands: Stands, guest: int) -> GuestState:
    """Return the guest if the actor may act for him: a phone for its own, the DM for any."""
    mine = stands.held_by(ctx.actor.phone)
    if not ctx.actor.is_dm and (not mine or mine.id != guest):
        raise Forbidden("That is not your place in the stands.")
    if not stands.settings.guests:
        raise Refused("The stands are closed to guests.")
    if (who := stands.guest(guest)).is_dismissed:
        raise Refused(f"{who} has been removed from the stands.")
    return who


def require_submission(stands: Stands, words: int) -> SubmissionState:
    if words not in stands.submissions:
        raise Refused("Those words no longer await approval.")
    return stands.submissions[words]
