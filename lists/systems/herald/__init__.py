"""The herald: other ways to tell a beat, and what he makes of the story so far.

He throws no dice. Each line is picked by its turn, so every screen and every reload hears the same.
"""
