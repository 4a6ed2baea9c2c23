"""Speech in the players' window."""
