"""Tests of the contests."""
