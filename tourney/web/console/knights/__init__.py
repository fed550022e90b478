"""Console pages that list, add, import and edit knights."""
