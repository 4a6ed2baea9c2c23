"""The senses' settings, and their rules. Skulk's world and a game each find out who is in view."""
