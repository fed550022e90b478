"""The test suite, laid out like the source."""
