"""Games that run outside Skulk, and use its trees."""
