"""The drawing of checkpoints."""
