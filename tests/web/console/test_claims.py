"""Tests how the console words a claim to ransom."""

from tourney.prizes.actions.ransom import press_claim
from tourney.prizes.selectors.claims import claim_states


def test_a_claim_says_who_owes_whom_and_for_what(cast, dm):
    cast.change_settings(ransom=True)
    cast.beat(cast.scud, cast.allycia)
    [claim] = claim_states(cast.scope)
    press_claim(cast.dm, claim=claim)
    words = "Allycia owes Scud the Invincible 4,336 gp, for their match on day 1"
    assert words in dm.get(cast.console("prizes")).text
