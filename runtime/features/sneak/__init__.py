"""Searches space and time for a way to a goal on which an intruder is not noticed."""
