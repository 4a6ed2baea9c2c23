"""A world that runs against the clock."""
