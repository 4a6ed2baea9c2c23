"""Conditions, limits, loops and result modifiers."""
