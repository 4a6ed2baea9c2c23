"""The rows of a level's form that give the player a choice of squad."""

from collections.abc import Iterator

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from levels.document import LevelFile
from runtime.features.squads.choosing import candidates, places_in, usual_squad
from runtime.project.asset_kinds import LEVEL
from runtime.project.loading import load_level
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Editor, Row
from studio.panels.context import Context


def _squad_rows(context: Context, level: Fields, usual: list[Row]) -> Iterator[Row]:
    tip, summary = "Place more player agents than there are places, and the player chooses who goes.", None
    project, name = context.workspace.project, asset_name(level.file)
    if level.own.get("squad_size") and (loaded := load_level(project, name, Report())):
        summary = f"{places_in(loaded.level)} of {len(candidates(loaded.level, loaded.specs))}"
        tip += f" Until then, it is {', '.join(usual_squad(loaded.level, loaded.specs)) or 'no one'}."
    yield Row(("squad",), "Choice of squad", Editor("heading"), summary, tip=tip, field="squad")
    yield from level.rows(LevelFile, ["squad_size"])


ROWS = (FieldRows(LEVEL.folder, "squad", _squad_rows, after="daylight"),)
