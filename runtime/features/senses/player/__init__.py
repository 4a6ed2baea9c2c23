"""How alarmed the level is, as a player sees and hears it."""
