"""One module for each subcommand, and `serve`, which runs when none is named."""

SUBCOMMANDS = ("account", "joust", "odds", "rehearse", "roster", "export", "import", "restore")
