"""Rosters of knights, from the files and pasted tables that people bring. No Django here."""
