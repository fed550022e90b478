"""The console's main page, from which matches and the melee are run."""
