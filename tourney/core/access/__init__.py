"""Authentication and access: DMs' accounts, secret links, sessions and allowed hosts."""
