"""Forms that add, import and edit knights."""
