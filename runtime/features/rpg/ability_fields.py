"""The fields that the RPG adds to an ability."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import naming, number
from runtime.plugins.fields import AddedFields

DamageType = Literal[
    "physical", "fire", "frost", "lightning", "holy", "shadow", "nature", "poison", "acid", "bleed", "chaos"
]
EFFECTS = ("weapon_share", "status", "summons")  # With any of these, an ability does something.


class Spell(AddedFields):
    """An ability's fields that mean something only under the RPG's rules."""

    cost: Annotated[float, number("The mana that it takes.", "", 0, 1e9)] = 0.0
    damage_type: Annotated[DamageType, Meta(description="What resists it, and how it looks.")] = "physical"
    weapon_share: Annotated[
        float,
        number("If not 0 it is a weapon's blow, which adds this much of the weapon's damage.", "×", 0, 1000),
    ] = 0.0
    status: Annotated[str, Meta(description="A row of statuses that it inflicts, or grants.")] = ""
    status_chance: Annotated[float, number("The chance of that.", "%", 0, 100)] = 100.0
    summons: Annotated[str | None, naming("archetypes", "The kind that it summons.")] = None
    summon_count: Annotated[int, Meta(ge=1, le=100, description="How many of them it can keep.")] = 1
    summon_seconds: Annotated[float, number("How long they stay.", "s", 0, 1e6)] = 30.0


def way_of(ability: msgspec.Struct) -> str:
    """Which of the stats for power, critical hits and speed it goes by."""
    return "weapon" if Spell.of(ability).weapon_share else "spell"
