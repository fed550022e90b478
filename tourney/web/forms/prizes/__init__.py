"""Forms for prizes, ransoms and wagers."""
