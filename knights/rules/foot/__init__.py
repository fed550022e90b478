"""The character sheet and gear for *The Tourney*, the rule system for combat on foot."""
