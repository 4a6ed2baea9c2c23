"""The RPG's section of the project's settings, and the rows that other forms have while it is on."""

from collections.abc import Iterator

from behaviours.assets.problems import Report
from levels.document import LevelFile
from runtime.features.combat.assets import ABILITY
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.archetype_fields import Creature, Townsperson
from runtime.features.rpg.options import RpgOptions
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.town_rows import TownOptions
from runtime.project import settings
from runtime.project.asset_kinds import ARCHETYPE, LEVEL
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Editor, Row
from studio.panels.context import Context


def _is_on(context: Context) -> bool:
    return RpgField.of(context.workspace.project.settings(Report())).rpg is not None


def _option_rows(context: Context, project: Fields, usual: list[Row]) -> list[Row]:
    return project.section("rpg", RpgOptions, "RPG rules")


def _town_rows(context: Context, project: Fields, usual: list[Row]) -> list[Row]:
    is_shown = _is_on(context) or project.has("town")
    return project.section("town", TownOptions, "Quests and trade") if is_shown else []


def _townsperson_rows(context: Context, archetype: Fields, usual: list[Row]) -> list[Row]:
    has_town = RpgField.of(context.workspace.project.settings(Report())).town is not None
    is_shown = has_town or archetype.has("townsperson")
    return archetype.section("townsperson", Townsperson, "Townsperson") if is_shown else []


def _creature_rows(context: Context, archetype: Fields, usual: list[Row]) -> Iterator[Row]:
    if _is_on(context):
        creature = archetype.inside("creature")
        yield Row(creature.place, "RPG creature", Editor("heading"), field="creature")
        yield from creature.rows(Creature)


def _floor_rows(context: Context, level: Fields, usual: list[Row]) -> Iterator[Row]:
    if _is_on(context) and not isinstance(level.own.get("generator"), dict):
        yield from level.rows(LevelFile, ["floor"])


def _spell_rows(context: Context, ability: Fields, usual: list[Row]) -> list[Row]:
    why = "This has no effect unless the project's RPG rules are on."
    return usual if _is_on(context) else [one for row in usual for one in ability.without_effect(row, why)]


ROWS = (
    FieldRows(settings.FILE, "rpg", _option_rows),
    FieldRows(ARCHETYPE.folder, "creature", _creature_rows),
    FieldRows(settings.FILE, "town", _town_rows),
    FieldRows(ARCHETYPE.folder, "townsperson", _townsperson_rows),
    FieldRows(LEVEL.folder, "floor", _floor_rows, after="start_level"),
    *(FieldRows(ABILITY.folder, field, _spell_rows) for field in Spell.__struct_fields__),
)
TABLE_NOTES = ("the RPG's rules are in its other tables",)
