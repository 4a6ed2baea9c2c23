"""Runs a project's agents in a game that has its own bodies, walls and paths."""
