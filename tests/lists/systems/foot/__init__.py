"""Tests of the rules of foot combat."""
