"""The part of starting up that needs Django: the database, and the addresses to print."""

import segno
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError
from django.urls import reverse

from tourney.cli.failure import Failure
from tourney.core.access import dm_key
from tourney.core.hosts import EVERYWHERE, bracketed, origin_for_phones
from tourney.core.models import Tournament
from tourney.screens import starts
from tourney.screens.scenes import players_address


def prepare_data(*, demo: bool) -> None:
    """This thread's connection stays open, so SQLite does not checkpoint after every request."""
    try:
        call_command("migrate", verbosity=0)
        if demo:
            starts.sample()
    except DatabaseError as error:
        raise Failure(f"Cannot use the database in {settings.DATA_FOLDER}: {error}.") from None


def print_addresses(host: str, port: int, *, demo: bool) -> str:
    """Returns the console's."""
    here = f"{'127.0.0.1' if host in EVERYWHERE else bracketed(host)}:{port}"
    console = f"http://{here}{reverse('sign_in', args=[dm_key()])}{'?sample' if demo else ''}"
    print(f"Tourney keeps its data in {settings.DATA_FOLDER}. Press Ctrl+C to stop.\n")
    print(f"Console: {console}")
    if current := starts.sample() if demo else Tournament.objects.first():
        players = players_address(current, "http", here)
        print(f"Players: {players}")
        print(
            f"Board: {origin_for_phones('http', here)}{reverse('board', args=[current.board_code])}"
        )
        print()
        segno.make(players, micro=False).terminal(compact=True)
    return console
