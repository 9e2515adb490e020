"""Sockets, which only hurry: the database is the truth, and a page can always catch up."""
