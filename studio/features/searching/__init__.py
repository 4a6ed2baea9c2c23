"""Searching together, in the studio."""
