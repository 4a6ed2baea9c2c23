"""The nodes that find and use things."""
