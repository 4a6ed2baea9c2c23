"""Nodes that run other nodes."""
