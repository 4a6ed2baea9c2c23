"""The studio's part in going from level to level."""
