"""Tests of challenges, matches, judging and corrections."""
