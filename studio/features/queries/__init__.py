"""Editing an environment query, and showing what one finds."""
