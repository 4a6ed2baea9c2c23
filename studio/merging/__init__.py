"""Settling what a merge has left: its clashes, and the references that it broke."""
