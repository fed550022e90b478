"""The herald's remarks on a match, drawn from the tournament so far.

Nothing here is random. A counter picks each line, so every screen and reload shows the same one.
"""
