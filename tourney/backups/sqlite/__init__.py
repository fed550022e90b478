"""Features that only SQLite has: backup files and the data folder's lock."""
