"""The editors of the core's kinds of asset. A level's is the world view."""
