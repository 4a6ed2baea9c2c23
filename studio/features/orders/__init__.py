"""The studio's forms for a player's orders."""
