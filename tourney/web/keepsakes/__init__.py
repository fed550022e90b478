"""Things to keep and things to print."""
