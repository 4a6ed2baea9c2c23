"""Themes, icons and the small widgets that all panels share."""
