"""Blackboard keys: their types, their declarations and their live values."""
