"""Read-only queries about knights, their entry and their seats."""
