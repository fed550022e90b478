"""The herald's commentary: varied wording for beats, and remarks on the tournament so far.

Nothing here is random. A counter picks each line, so every screen and reload shows the same one.
"""
