"""Grouping, scheduling, ranking and promotion, as pure functions. No Django."""
