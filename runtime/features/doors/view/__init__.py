"""The drawing of doors."""
