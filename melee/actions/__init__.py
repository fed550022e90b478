"""Actions that set up and fight the melee."""
