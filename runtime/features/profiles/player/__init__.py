"""Profiles in the menus and on the HUD."""
