"""Tests of the rules for wager odds and repayments."""
