"""Exploring, in the studio and on the command line."""
