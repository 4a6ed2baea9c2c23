"""The prompt for knocking someone out."""
