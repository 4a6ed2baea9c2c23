"""The studio's part of the weather."""
