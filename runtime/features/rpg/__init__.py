"""The rules of an action RPG."""
