"""Poses that a tree has its agent hold. They change only how it is drawn."""
