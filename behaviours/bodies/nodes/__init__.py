"""The nodes that move a body or ask about it, in any world."""
