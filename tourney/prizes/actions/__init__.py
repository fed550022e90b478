"""Actions that move gold for prizes, ransoms, debts and wagers."""
