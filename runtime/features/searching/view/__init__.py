"""How a search is drawn."""
