"""The colours of damage, of items and of ranks."""

from runtime.view.sketch import GOLD

DAMAGE_COLOURS = {
    "physical": "#f1ece0",
    "fire": "#ff8a33",
    "frost": "#8fd8ff",
    "lightning": "#fff06a",
    "holy": "#ffe3a1",
    "shadow": "#b47cff",
    "nature": "#5fd68f",
    "poison": "#9bc53d",
    "acid": "#d2f03c",
    "bleed": "#e8606a",
    "chaos": "#ff6ad5",
}
QUALITY_COLOURS = {
    "common": "#c9ced8",
    "magical": "#6aa5ff",
    "rare": "#f2d94e",
    "epic": "#c084fc",
    "legendary": "#ff9a3c",
    "unique": "#4fe0c0",
}
MARKS = {"elite": GOLD, "boss": "#ff5a4d", "friend": "#6fd3ff", "hero": "#c9d3e6"}
