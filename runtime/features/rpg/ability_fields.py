"""The fields that the RPG adds to an ability."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, number, only_if

DamageType = Literal[
    "physical", "fire", "frost", "lightning", "holy", "shadow", "nature", "poison", "acid", "bleed", "chaos"
]
_IN_USE = only_if(aim=("actor", "point", "self"))
EFFECTS = ("weapon_share", "status", "summons")  # With any of these, an ability does something.


class Spell(AddedFields):
    """An ability's fields that mean something only under the RPG's rules."""

    cost: Annotated[
        float, number("The mana that it takes.", "", 0, 1e9), labelled("Mana cost", "RPG"), _IN_USE
    ] = 0.0
    damage_type: Annotated[
        DamageType, Meta(description="What resists it, and how it looks."), labelled(section="RPG"), _IN_USE
    ] = "physical"
    weapon_share: Annotated[
        float,
        number("If not 0 it is a weapon's blow, which adds this much of the weapon's damage.", "×", 0, 1000),
        labelled("Weapon damage added", "RPG"),
        _IN_USE,
    ] = 0.0
    status: Annotated[
        str, naming("statuses", "The status that it inflicts, or grants."), labelled(section="RPG"), _IN_USE
    ] = ""
    status_chance: Annotated[
        float,
        number("The chance that the status takes hold.", "%", 0, 100),
        labelled(section="RPG"),
        only_if(status=True),
    ] = 100.0
    summons: Annotated[
        str | None, naming("archetypes", "The archetype that it summons."), labelled(section="RPG"), _IN_USE
    ] = None
    summon_count: Annotated[
        int,
        Meta(ge=1, le=100, description="How many of them it can keep."),
        labelled("Most summoned", "RPG"),
        only_if(summons=True),
    ] = 1
    summon_seconds: Annotated[
        float,
        number("How long they stay.", "s", 0, 1e6),
        labelled("Summoned for", "RPG"),
        only_if(summons=True),
    ] = 30.0


def way_of(ability: msgspec.Struct) -> str:
    """Which of the stats for power, critical hits and speed it goes by."""
    return "weapon" if Spell.of(ability).weapon_share else "spell"
