"""The nodes that start, end and carry out a search."""
