"""The drawing of the RPG."""
