"""How the weather is drawn."""
