"""The studio's forms, panels and tools for the senses."""
