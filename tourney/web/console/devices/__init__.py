"""Console pages that manage phones, boards, seats and access codes."""
