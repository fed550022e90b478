"""All that only a SQLite database needs or can do: backups, restores and the folder's lock."""
