"""The node that holds a place in a formation."""
