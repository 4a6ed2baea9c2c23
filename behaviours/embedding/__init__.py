"""Runs trees in someone else's game loop, with their own tasks and no world."""
