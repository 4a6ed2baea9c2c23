"""A player's orders to units, which reach their trees as any sense does."""
