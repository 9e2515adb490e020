"""Planetoria."""
