"""A compiled tree as plain data, for any engine to run."""
