"""Game modes, and the window as they see it."""
