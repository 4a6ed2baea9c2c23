"""Trails in the studio: their sections of a form, and what only a designer sees of them."""
