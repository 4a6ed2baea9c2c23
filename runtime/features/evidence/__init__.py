"""Evidence: agents notice deaths, bodies, and things that are not as they should be."""
