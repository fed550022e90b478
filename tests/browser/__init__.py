"""Tests that drive a real server through real browsers."""
