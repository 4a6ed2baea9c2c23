"""Draws a snapshot as a stack of layers, which the core, the features and a project declare."""
