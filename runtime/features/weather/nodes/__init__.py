"""The node that changes the weather."""
