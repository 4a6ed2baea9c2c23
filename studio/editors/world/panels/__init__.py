"""The panels beside the world: the palette, the layers and the list of what the level holds."""
