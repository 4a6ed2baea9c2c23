"""Health, rounds and items that lie about, and are taken by walking over them."""
