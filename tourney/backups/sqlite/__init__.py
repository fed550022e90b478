"""Features that only SQLite has: backups, restores and the data folder's lock."""
