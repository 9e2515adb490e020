"""Comet, a tiny game that exists only here, to prove that the site knows no game by name."""
