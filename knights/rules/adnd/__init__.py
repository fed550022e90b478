"""AD&D ability scores, tables, and first- and second-edition character sheets."""
