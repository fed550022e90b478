"""The base Django app: tournaments, the action log, access control and live updates."""
