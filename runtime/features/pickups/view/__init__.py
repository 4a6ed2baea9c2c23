"""The drawing of pickups."""
