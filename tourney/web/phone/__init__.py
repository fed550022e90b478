"""The pages on a player's or guest's phone."""
