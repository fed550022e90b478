"""A house joust for the fifth edition: one secret action a pass, three points or three HP."""
