"""Console pages that create a tournament and edit its settings."""
