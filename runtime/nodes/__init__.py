"""The nodes that move a body in ways that only Skulk's world can, one to a file."""
