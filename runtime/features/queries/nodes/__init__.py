"""The node that runs a query."""
