"""The match's section of a level's form."""

from levels.match import Match
from runtime.project.asset_kinds import LEVEL
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Row
from studio.panels.context import Context


def _match_rows(context: Context, level: Fields, usual: list[Row]) -> list[Row]:
    return level.section("match", Match)


ROWS = (FieldRows(LEVEL.folder, "match", _match_rows, after="daylight"),)
