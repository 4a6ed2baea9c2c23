"""The editor, and the `skulk` command."""
