"""The data folder, which holds the database and this installation's secret."""

import os
import secrets
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    chosen = os.environ.get("TOURNEY_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("tourney", appauthor=False)


def secret_key(folder: Path) -> str:
    """Read or create the secret key, which keeps the DM's link and seats valid across restarts."""
    file = folder / "secret-key"
    if not file.exists() or not file.stat().st_size:
        folder.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(48))
    return file.read_text().strip()
