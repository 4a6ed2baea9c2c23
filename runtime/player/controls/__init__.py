"""What turns one player's input into commands, and moves their camera."""
