"""Abilities, shots, harm and stagger."""
