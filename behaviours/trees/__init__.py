"""Tree files: reading them, compiling them to plans, and linting them."""
