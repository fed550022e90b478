import pytest

from tests.keeping.databases import upgraded_release


@pytest.fixture
def folder(tmp_path):
    """A data folder with the sample in it, at an awaited die: the first release's own."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "tourney.sqlite3").write_bytes(upgraded_release())
    return tmp_path / "data"
