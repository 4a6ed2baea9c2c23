"""Draws what agents say."""
