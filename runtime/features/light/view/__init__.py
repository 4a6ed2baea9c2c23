"""The drawing of light and darkness."""
