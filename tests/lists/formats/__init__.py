"""Tests of the formats, pairing, running order and tie-breaks."""
