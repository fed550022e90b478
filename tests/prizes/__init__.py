"""Tests of prizes, ransom and debts."""
