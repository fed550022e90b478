import pytest

from tests.keeping.release import DATABASE, unpack


@pytest.fixture
def folder(tmp_path):
    """A data folder with the sample in it, at an awaited die: the first release's own."""
    unpack(DATABASE, tmp_path / "data" / "tourney.sqlite3")
    return tmp_path / "data"
