"""Where each key is, and what the user's layout has it type."""
