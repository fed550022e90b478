"""What spans the apps: the steps that follow an action, what comes next, and ready-made games."""
