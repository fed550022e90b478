"""Actions that start, play, end and correct a single match."""
