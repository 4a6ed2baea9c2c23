"""Going from level to level, with items and world keys carried over."""
