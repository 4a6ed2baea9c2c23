"""Playing an action RPG: its characters, their saves, and its screen."""
