"""The forms of the sense for evidence, and of what is amiss with things."""
