"""The nodes that spawn and despawn."""
