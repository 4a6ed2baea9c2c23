"""Light: lamps and torches that cast shadows, and darkness in which one is harder to see."""
