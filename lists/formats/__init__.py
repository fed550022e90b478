"""Pairing, ordering and tie-breaking algorithms, which use no database."""
