"""A body's interface, on which the moving nodes are written. Skulk's world and a game each implement it."""
