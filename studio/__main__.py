"""`python -m studio` is the `skulk` command."""

from studio.cli.app import main

main()
