"""Console pages that show the log and preview corrections to it."""
