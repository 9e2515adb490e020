"""Hints, reviews and guided first games."""
