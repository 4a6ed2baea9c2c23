"""The node that plays a pose."""
