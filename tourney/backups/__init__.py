"""Tournament export and import for any database, and backups for SQLite."""
