"""Exploring: many runs with a player who tries odd things, to find what breaks the AI."""
