"""Draws what a match adds to its map."""
