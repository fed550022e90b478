"""Building blocks for the rules that need no Django: dice, prompts, schemas and settings."""
