"""Matches of several rounds."""
