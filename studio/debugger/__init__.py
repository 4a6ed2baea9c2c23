"""Panels that show the running game."""
