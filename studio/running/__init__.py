"""The game that runs inside the studio."""
