"""The nodes that follow a routine."""
