"""AD&D: ability scores, tables and the first-edition sheet."""
