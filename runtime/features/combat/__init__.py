"""Abilities, shots, harm and pickups."""
