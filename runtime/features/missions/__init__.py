"""A level's missions, and how its game is won or lost."""
