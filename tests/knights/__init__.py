"""Tests of knights: entry, sheets, arms and seats."""
