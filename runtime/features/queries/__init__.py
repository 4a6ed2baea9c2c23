"""Environment queries, which choose a place or an entity."""
