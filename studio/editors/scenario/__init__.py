"""Writing scenarios, running them, and reading the results."""
