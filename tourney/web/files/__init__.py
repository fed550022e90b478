"""Exports of results, as JSON and CSV."""
