"""Tests of the layouts of brackets."""
