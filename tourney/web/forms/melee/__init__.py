"""Forms for the melee."""
