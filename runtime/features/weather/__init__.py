"""Weather: spells of rain, fog and the like, which shorten sight and drown noises."""
