"""Bodies in the studio."""
