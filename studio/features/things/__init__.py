"""Usable things in the studio: their forms, their swatches, and their wires in the world."""
