"""The drawing of the senses."""
