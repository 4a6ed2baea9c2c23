"""The manual, read inside the studio."""
