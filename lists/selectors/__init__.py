"""Read-only queries about challenges, matches, standings and titles."""
