"""Actions that change challenges, matches, rulings and titles."""
