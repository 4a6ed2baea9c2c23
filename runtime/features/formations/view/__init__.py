"""Draws formations."""
