"""The light meter, and the key that works a torch."""
