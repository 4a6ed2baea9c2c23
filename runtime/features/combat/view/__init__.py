"""The drawing of combat."""
