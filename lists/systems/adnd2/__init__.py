"""The joust of second-edition AD&D."""
