"""The tables that the RPG reads."""

from behaviours.assets.kinds import Table
from runtime.features.rpg import rows

TABLES = tuple(
    Table(name, row, is_ranked=row is rows.Talent, setting="rpg") for name, row in rows.TABLES.items()
)
