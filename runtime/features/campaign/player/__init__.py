"""The player's way through a game's levels."""
