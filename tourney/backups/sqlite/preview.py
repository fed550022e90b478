"""What a restore would change, so that the DM is told before it is done."""

from dataclasses import dataclass, field
from pathlib import Path

from knights.models import Knight
from lists.selectors.state import TournamentState
from tourney.backups.sqlite import contents, database
from tourney.backups.sqlite.contents import Saved
from tourney.core.log.scope import ReadScope
from tourney.core.models import Tournament


@dataclass(frozen=True)
class Change:
    """What becomes of one tournament."""

    saved: Saved
    name: str
    """The name that it has now, which the backup may not."""
    is_added: bool = False
    undone: list[str] = field(default_factory=list)
    """The words of each deed that is taken back, the latest first."""
    redone: list[str] = field(default_factory=list)
    """The words of each deed that only the backup has in force, the latest first."""
    knights: list[str] = field(default_factory=list)
    """The knights who are removed."""
    matches: list[str] = field(default_factory=list)
    """The matches whose results are taken back."""

    @property
    def matters(self) -> bool:
        return bool(self.is_added or self.undone or self.redone)


def changes(path: Path, chosen: list[Saved]) -> list[Change]:
    """Compare a backup with the live database. Of several tournaments, omit any that are equal."""
    live = {saved.tag for saved in contents.tournaments_in(database.live())}
    found = [
        _compare(path, saved) if saved.tag in live else Change(saved, saved.name, is_added=True)
        for saved in chosen
    ]
    return [change for change in found if change.matters or len(chosen) == 1]


def _compare(path: Path, saved: Saved) -> Change:
    then, now = (contents.log_entries_in(file, saved.id) for file in (path, database.live()))
    present = TournamentState(ReadScope(Tournament.objects.get(pk=saved.id)))
    arrivals = present.scope.rows(Knight).values_list("pk", "log_entry")
    return Change(
        saved,
        present.scope.settings_revision.name,
        undone=[words for log_entry, words in now.items() if log_entry not in then],
        redone=[words for log_entry, words in then.items() if log_entry not in now],
        knights=[
            present.knights[knight].name for knight, log_entry in arrivals if log_entry not in then
        ],
        matches=[
            " against ".join(rider.name for rider in present.riders(match))
            for match in present.ridden
            if match.log_entry not in then
        ],
    )
