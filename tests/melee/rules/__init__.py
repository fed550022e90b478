"""Tests of the melee's rules."""
