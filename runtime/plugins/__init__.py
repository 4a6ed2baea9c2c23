"""How the core finds features, and how a feature adds fields to what the core stores."""
