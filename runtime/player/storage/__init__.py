"""What the player keeps on disk: options and saves, in a folder for each game."""
