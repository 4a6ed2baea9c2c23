"""Drawing evidence."""
