"""Tests of the dice, names and settings that need no database."""
