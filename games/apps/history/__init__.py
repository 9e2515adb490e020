"""Replays, records, fairness and ratings, and looking back over a running game."""
