"""The form for whatever is selected."""
