"""The page on which a player chooses a squad."""
