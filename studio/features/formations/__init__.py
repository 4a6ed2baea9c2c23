"""Formations in the studio."""
