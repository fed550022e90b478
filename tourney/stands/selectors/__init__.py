"""Read-only queries about guests."""
