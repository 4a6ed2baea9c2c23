"""The mechanics of a game, a folder for each. The core finds what they declare, and names none of them."""
