"""The stats, in the groups that they are shown in."""

from runtime.features.rpg.rules import Rules

# By a word in a stat's name. The first that fits is taken.
_WORDS = {
    "Resistances": ("resistance", "taken"),
    "Damage types": ("increase", "penetration"),
    "Recovery": ("regen", "life", "potions"),
    "Main": ("health", "mana"),
    "Defence": ("armour", "thorns", "backlash", "saves", "dodge", "block"),
    "Chances": ("chance",),
    "Spells": ("spell",),
    "Weapons": ("weapon", "damage", "cleave"),
}
_SHOWN = (
    "Main",
    "Defence",
    "Weapons",
    "Spells",
    "Recovery",
    "Chances",
    "Other",
    "Damage types",
    "Resistances",
)


def families(rules: Rules) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {family: [] for family in _SHOWN}
    for name, row in rules.stats.items():
        fitting = (family for family, words in _WORDS.items() if not set(words).isdisjoint(name.split("_")))
        found["Main" if row.feeds else next(fitting, "Other")].append(name)
    return found
