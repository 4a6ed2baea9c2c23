"""Panels that list the project: its assets and its problems."""
