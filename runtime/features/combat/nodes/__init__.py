"""The nodes that use abilities."""
