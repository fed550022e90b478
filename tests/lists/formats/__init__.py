"""Tests of pairing, running order and tie-breaks."""
