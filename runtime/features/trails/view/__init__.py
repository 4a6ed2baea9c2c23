"""Draws trails."""
