"""Finding and smoothing paths."""
