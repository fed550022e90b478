"""Tests of the DM's console."""
