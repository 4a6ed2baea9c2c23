"""The studio's part in routines."""
