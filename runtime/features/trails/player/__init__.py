"""Trails in the player."""
