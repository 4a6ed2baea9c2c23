"""Mistakes that can be seen in a tree which builds, without running it."""
