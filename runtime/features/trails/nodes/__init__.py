"""The node that follows a trail."""
