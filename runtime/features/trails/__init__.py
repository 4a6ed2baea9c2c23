"""Trails of scent or footprints: leaving them, finding them and following them."""
