"""Planetoria's deck builder."""
