"""What every panel is built on: the shared context, and actions."""
