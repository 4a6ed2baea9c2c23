"""Agents and things that a tree brings into the world, within limits, and agents that leave it."""
