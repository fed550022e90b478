"""A house-rules joust for fifth edition: one secret action a pass, to three points or 3 HP."""
