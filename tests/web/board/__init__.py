"""Tests of the projector board."""
