"""The foot combat of *The Tourney*."""
