"""Keys, the mouse and pads, and the actions that they are bound to."""
