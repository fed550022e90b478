"""Tests of the melee."""
