"""Restores tournaments from SQLite backups, at the DM's request or after a damaged start."""
