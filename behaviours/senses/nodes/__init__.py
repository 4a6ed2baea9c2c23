"""The nodes that use the senses, in any world."""
