"""Live updates: pushing changes to screens, and controlling the boards."""
