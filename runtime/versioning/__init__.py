"""Comparing and merging the versions of a project."""
