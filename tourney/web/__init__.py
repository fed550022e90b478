"""Views, URLs, forms and sockets for the console, the phones and the board."""
