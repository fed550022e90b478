"""Tests of guests, wagers and cheers."""
