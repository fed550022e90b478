"""Decides whether newcomers may sign up, and which of them the DM can approve."""

from knights.selectors.sign_ups import Applicant, applicants, waiting_sign_ups
from lists.selectors.draws import why_no_room
from lists.selectors.state import TournamentState


def why_sign_up_is_closed(state: TournamentState) -> str:
    settings = state.settings
    if state.is_closed:
        return "The jousts have ended, so nobody can sign up for them."
    if not settings.sign_up or settings.cards_only or settings.one_off:
        return "This tournament takes no sign-ups. Ask the DM for a knight."
    if state.stages and all(why_no_room(state, [division]) for division in state.current_stages):
        return "The draw is being ridden, and has no room for a late entry."
    return ""


def waiting_list(state: TournamentState) -> list[Applicant]:
    """List those who wait for the DM. Nobody does once the jousts have ended."""
    return [] if state.is_closed else applicants(state.scope, waiting_sign_ups(state.scope))
