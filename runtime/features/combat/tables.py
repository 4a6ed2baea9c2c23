"""The tables whose rows are abilities."""

WEAPONS, SPELLS = "weapons", "spells"
RANKED = (SPELLS,)
