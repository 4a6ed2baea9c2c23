"""The objective and the quests, as a player sees them."""
