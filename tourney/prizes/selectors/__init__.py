"""Read-only queries about prizes, ransoms, debts and wagers."""
