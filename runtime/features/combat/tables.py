"""The tables whose rows are abilities."""

from behaviours.assets.kinds import Table
from runtime.features.combat.abilities import Ability

WEAPONS, SPELLS = "weapons", "spells"
TABLES = (
    Table(WEAPONS, Ability, asset_kind="abilities", defaults={"delivery": "shot"}),
    Table(SPELLS, Ability, is_ranked=True, asset_kind="abilities", defaults={"friendly_fire": False}),
)
