"""Finished games: replay, records, fairness and ratings."""
