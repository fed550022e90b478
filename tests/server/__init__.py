"""Tests of a real server's connections, cookies and log."""
