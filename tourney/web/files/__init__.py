"""Exports (JSON and CSV), and the check on imported tournaments."""
