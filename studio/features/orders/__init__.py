"""The studio's forms and hints for a player's orders."""
