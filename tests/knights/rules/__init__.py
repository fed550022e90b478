"""Tests of the rules for sheets and gear."""
