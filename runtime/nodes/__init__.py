"""The nodes that act on the world, one to a file."""
