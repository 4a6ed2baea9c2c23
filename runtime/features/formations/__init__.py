"""Formations: followers who hold places round a leader."""
