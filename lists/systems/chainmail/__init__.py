"""Chainmail's diceless joust, which compares each secret aim with the foe's secret position."""
