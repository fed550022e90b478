"""Pages to save or print: the chronicle, knights' cards, score sheets and join cards."""
