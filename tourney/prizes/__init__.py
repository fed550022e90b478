"""Prizes, ransoms, debts and wagers."""
