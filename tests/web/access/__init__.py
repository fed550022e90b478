"""Tests of permissions, rate limits and secrecy."""
