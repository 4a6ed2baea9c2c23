"""The editors of the core's kinds of asset."""
