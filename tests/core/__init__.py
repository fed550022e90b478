"""Tests of the action log, the cache and live updates."""
