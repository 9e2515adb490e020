"""Voyages: the same players play each value of a game's rotating option in order, as one series."""
