"""Works out what a restore would change, so that the DM can confirm it."""

from dataclasses import dataclass, field
from pathlib import Path

from knights.models import Character
from lists.selectors.state import TournamentState
from tourney.backups.sqlite import contents, database
from tourney.backups.sqlite.contents import SavedTournament
from tourney.core.log.scope import ReadScope
from tourney.core.models import Tournament


@dataclass(frozen=True)
class Change:
    saved: SavedTournament
    name: str
    """This is the current name, which may differ from the name in the backup."""
    is_added: bool = False
    undone: list[str] = field(default_factory=list)
    """These log entries are taken back. The latest is first."""
    redone: list[str] = field(default_factory=list)
    """These log entries are active only in the backup. The latest is first."""
    knights: list[str] = field(default_factory=list)
    """These knights are removed."""
    matches: list[str] = field(default_factory=list)
    """These matches lose their results."""

    @property
    def matters(self) -> bool:
        return bool(self.is_added or self.undone or self.redone)


def changes(path: Path, chosen: list[SavedTournament]) -> list[Change]:
    """Compare a backup with the live database. Of several tournaments, omit any that are equal."""
    live = {saved.tag for saved in contents.tournaments_in(database.live())}
    found = [
        _compare(path, saved) if saved.tag in live else Change(saved, saved.name, is_added=True)
        for saved in chosen
    ]
    return [change for change in found if change.matters or len(chosen) == 1]


def _compare(path: Path, saved: SavedTournament) -> Change:
    then, now = (contents.log_entries_in(file, saved.id) for file in (path, database.live()))
    state = TournamentState(ReadScope(Tournament.objects.get(pk=saved.id)))
    arrivals = dict(state.scope.rows(Character).values_list("pk", "log_entry"))
    return Change(
        saved,
        state.scope.settings_revision.name,
        undone=[words for log_entry, words in now.items() if log_entry not in then],
        redone=[words for log_entry, words in then.items() if log_entry not in now],
        knights=[k.name for k in state.knights.values() if arrivals[k.id] not in then],
        matches=[
            " against ".join(rider.name for rider in state.riders(match))
            for match in state.ridden
            if match.log_entry not in then
        ],
    )
