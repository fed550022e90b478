"""Tests of drawn stages, through the real actions."""
