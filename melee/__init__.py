"""The melee: a fight on foot between two sides, held after the jousts."""
