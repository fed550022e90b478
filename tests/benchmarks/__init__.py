"""Benchmarks, each run with `python -m`."""
