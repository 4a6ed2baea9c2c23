"""The sound of picking something up."""
