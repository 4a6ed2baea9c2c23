"""The graph of a level's missions."""
