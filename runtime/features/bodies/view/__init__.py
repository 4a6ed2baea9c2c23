"""Drawing bodies."""
