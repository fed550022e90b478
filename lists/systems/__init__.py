"""The rule systems for single combat, and the code that they share. None of it uses Django."""
