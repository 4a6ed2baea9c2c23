"""The tree canvas and the palette of nodes."""
