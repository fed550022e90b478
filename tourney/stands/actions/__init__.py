"""Actions by guests, and the DM's actions on guests."""
