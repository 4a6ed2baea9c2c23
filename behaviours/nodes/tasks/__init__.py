"""Leaves that do something."""
