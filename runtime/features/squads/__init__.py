"""Choosing which of a level's units go, when it has more of them than places."""
