"""Tests of the players' phones."""
