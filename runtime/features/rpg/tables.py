"""The tables that the RPG reads."""

from behaviours.assets.kinds import Table
from runtime.features.rpg import rows
from runtime.features.rpg.town_rows import TOWN_TABLES

TABLES = tuple(
    Table(name, row, is_ranked=row is rows.Talent, setting="rpg") for name, row in rows.TABLES.items()
) + tuple(Table(name, row, setting="town") for name, row in TOWN_TABLES.items())
