"""The DM's console: the pages from which a tournament is run."""
