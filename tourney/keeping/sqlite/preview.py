"""What a restore would change, so that the DM is told before it is done."""

from dataclasses import dataclass, field
from pathlib import Path

from knights.models import Knight
from lists.field import Field
from tourney.core.models import Tournament
from tourney.core.sight import Sight
from tourney.keeping.sqlite import contents, database
from tourney.keeping.sqlite.contents import Saved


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
    then, now = (contents.deeds_in(file, saved.id) for file in (path, database.live()))
    present = Field(Sight(Tournament.objects.get(pk=saved.id)))
    arrivals = present.sight.rows(Knight).values_list("pk", "deed")
    return Change(
        saved,
        present.sight.proclamation.name,
        undone=[words for deed, words in now.items() if deed not in then],
        redone=[words for deed, words in then.items() if deed not in now],
        knights=[present.knights[knight].name for knight, deed in arrivals if deed not in then],
        matches=[
            " against ".join(rider.name for rider in present.riders(match))
            for match in present.ridden
            if match.deed not in then
        ],
    )
