"""Tests of roster import."""
