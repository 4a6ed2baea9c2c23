"""Usable things, as a player meets them."""
