"""Tests of the `tourney` command."""
