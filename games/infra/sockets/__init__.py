"""Sockets only make updates arrive sooner: the database is the truth, and a page can always catch up."""
