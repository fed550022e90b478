"""The joust of the Hero System. Every division rounds down."""
