"""Node types that a project defines in Python."""
