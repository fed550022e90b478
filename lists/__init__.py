"""Jousting and other one-against-one matches: booking, rolling, judging and ranking them."""
