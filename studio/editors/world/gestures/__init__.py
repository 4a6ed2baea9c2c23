"""Drags in the world view, and the handles that start them."""
