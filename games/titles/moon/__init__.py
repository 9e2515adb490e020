"""Welcome to the Moon."""
