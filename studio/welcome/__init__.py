"""The welcome page, and the dialog that starts a project."""
