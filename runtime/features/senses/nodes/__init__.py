"""The nodes that use the senses."""
