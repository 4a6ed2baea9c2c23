"""Doors, as a player hears of them."""
