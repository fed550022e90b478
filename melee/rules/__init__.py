"""The melee's rules, in plain Python with no database access."""
