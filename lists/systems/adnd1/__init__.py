"""The joust of Dragon 118, for first-edition AD&D."""
