"""Replacing a tournament's codes, which voids the old ones. These are not deeds."""

from tourney.core.acts import Act, action
from tourney.core.models.tournament import new_code


@action
def renew_players_code(act: Act) -> None:
    """The join cards hold this code, so they are void too."""
    act.require_dm()
    act.tournament.join_code = new_code()


@action
def renew_join_cards(act: Act) -> None:
    act.require_dm()
    act.tournament.join_cards += 1


@action
def renew_spectators_code(act: Act) -> None:
    act.require_dm()
    act.tournament.watch_code = new_code()


@action
def renew_board_code(act: Act) -> None:
    """The marshals' links are made from this code, so they are void too."""
    act.require_dm()
    act.tournament.board_code = new_code()
