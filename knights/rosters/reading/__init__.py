"""Reads each kind of roster file into rows of text."""
