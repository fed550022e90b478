"""AD&D: ability scores, tables and the two editions' sheets."""
