"""Imports rosters of knights from files and pasted tables, without depending on Django."""
