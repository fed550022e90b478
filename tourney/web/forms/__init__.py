"""Django forms for the console and the phones. Most supply the arguments of one action."""
