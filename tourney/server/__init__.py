"""ASGI middleware, and the changes to Daphne that let one process serve a crowd."""
