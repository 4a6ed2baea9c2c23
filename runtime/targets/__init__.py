"""What the debugger is attached to, and the run that it shows of that."""
