"""The studio's part of speech."""
