"""The drawing of missions."""
