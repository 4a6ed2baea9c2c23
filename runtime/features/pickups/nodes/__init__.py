"""The nodes that look for pickups."""
