"""Drawing usable things."""
