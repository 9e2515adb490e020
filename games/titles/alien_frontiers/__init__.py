"""Alien Frontiers."""
