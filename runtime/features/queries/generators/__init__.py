"""The generators of a query. Adding one means adding one file."""
