"""Read-only queries about the melee."""
