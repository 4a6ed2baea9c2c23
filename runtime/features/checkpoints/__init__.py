"""Checkpoints: the zones and missions at which a game saves itself."""
