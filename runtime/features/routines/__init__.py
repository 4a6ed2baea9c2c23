"""Routines by the hour, and the clock that trees can ask."""
