"""Formats, which decide who meets whom and who wins the whole, and the algorithms they share."""
