"""The world view and what can be dragged in it."""
