"""Queries about the contests that are held, and how far each has got."""
