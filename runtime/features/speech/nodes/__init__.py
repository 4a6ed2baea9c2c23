"""The nodes of speech."""
