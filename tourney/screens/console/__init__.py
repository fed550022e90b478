"""The DM's console."""
