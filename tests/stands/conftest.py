"""Fixtures for the tests of guests in the stands."""

import pytest
from django.test import Client

from tourney.stands.actions.submissions import approve_words
from tourney.stands.selectors.stands import Stands


class Guest:
    """A phone that has joined the stands."""

    def __init__(self, cast, name, client=None):
        self.cast, self.client = cast, client or Client()
        assert self.client.post(cast.phone("join_stands"), {"name": name}).status_code == 204
        self.id = max(Stands(cast.scope).guests)

    @property
    def state(self):
        return Stands(self.cast.scope).guest(self.id)

    @property
    def page(self):
        return self.client.get(self.cast.phone() + "?as=guest").text

    def approved(self):
        approve_words(self.cast.dm, words=self.state.name_request.id)
        return self

    def post(self, route, *ids, **fields):
        """Post a command, and return the refusal if there is one."""
        answer = self.client.post(self.cast.phone(route, self.id, *ids), fields)
        assert answer.status_code in (204, 403, 409, 422)
        return answer.text

    def wager(self, match, knight, stake):
        odds = self.cast.public.crowd.odds.get(match, {}).get(knight)
        return self.post("wager", match, knight, odds.slug if odds else "1-1", stake=stake)


@pytest.fixture
def rowena(cast):
    return Guest(cast, "Rowena").approved()
