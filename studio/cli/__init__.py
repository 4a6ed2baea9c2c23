"""The command line. Only `skulk studio` imports Qt."""
