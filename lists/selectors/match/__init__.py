"""Read-only queries about the passes and dice of a match."""
