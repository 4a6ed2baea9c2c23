"""Doors, which open while someone stands in a zone."""
