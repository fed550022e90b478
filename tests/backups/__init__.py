"""Tests of backups, restores, upgrades and tournament files."""
