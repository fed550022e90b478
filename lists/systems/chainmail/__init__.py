"""The diceless joust of Chainmail: a secret aim, read against the foe's secret position."""
