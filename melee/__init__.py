"""The melee's place in the import order, above the lists. No melee is played yet."""
