"""Drawing the world with Qt."""
