"""Night Watch: a small stealth game in pygame-ce, whose guards are the `practice` example's."""
