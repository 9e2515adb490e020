"""Leagues that run themselves."""
