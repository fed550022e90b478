"""The melee's place in the import order, between the lists and the prizes. No melee is played yet."""
