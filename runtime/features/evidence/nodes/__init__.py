"""The nodes that deal with evidence."""
