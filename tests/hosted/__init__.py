"""Tests of hosted servers, with accounts, PostgreSQL and Redis."""
