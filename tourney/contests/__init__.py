"""Contests for the whole party, such as archery, each played under a rule that is data."""
