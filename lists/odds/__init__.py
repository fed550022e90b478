"""The odds of a match, worked out in other processes so that the game never waits for them."""
