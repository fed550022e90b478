"""The knights of *The Tourney*."""
