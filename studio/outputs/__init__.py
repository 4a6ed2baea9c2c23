"""What commands and dialogs write outside a project, and what each may replace."""
