"""What depends on the operating system: the terminal, and the home folder."""
