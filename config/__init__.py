"""Wiring only: settings, URLs and entry points."""
