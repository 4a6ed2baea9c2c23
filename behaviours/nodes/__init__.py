"""The nodes that need no world, one to a file."""
