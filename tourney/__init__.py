"""Tourney runs a live jousting tournament on a DM's console, players' phones and a board."""
