"""Saving at checkpoints."""
