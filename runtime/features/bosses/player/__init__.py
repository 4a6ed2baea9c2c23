"""What a player sees of a boss."""
