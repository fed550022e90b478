"""Workflows that span several apps: sample tournaments and the automatic rehearsal."""
