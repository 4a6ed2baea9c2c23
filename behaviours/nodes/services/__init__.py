"""Work that repeats while a node runs."""
