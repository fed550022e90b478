"""Actions that hold a contest, enter characters in it and play it."""
