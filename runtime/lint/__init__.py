"""Checks a whole project. Each feature adds checks of its own in its `lint` module."""
