"""Never losing a tournament: its file, which any database can write and read, and backups."""
