"""Actions that add knights and change their state."""
