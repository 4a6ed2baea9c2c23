"""What a player sees and hears of the weather."""
