"""Searching together: a team's map of where an intruder could be by now."""
