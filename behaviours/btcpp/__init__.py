"""Trees to and from other tools."""
