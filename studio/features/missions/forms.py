"""The inspector's form for a mission, and the way to the missions from a level's form."""

from collections.abc import Iterator

from behaviours.assets.problems import Place
from levels.missions import Mission
from runtime.project.asset_kinds import LEVEL
from studio.documents.level_ids import entries, ids_of
from studio.inspector.declarations import AssetForm, FieldRows, first_steps
from studio.inspector.document_fields import Fields
from studio.inspector.level_forms import opener
from studio.inspector.rows import Editor, Form, Row, choice, list_of
from studio.panels.context import Context


def _mission_form(context: Context, file: str, place: Place) -> Form:
    fields = Fields(context.workspace, file, place)
    if not fields.own:
        summary = "Click one to edit it. The game is won when all that are not optional are done."
        return Form("Missions", "flag-variant", "accent", summary)
    others = (
        own for own in ids_of(context.workspace.document(file), "missions") if own != fields.own.get("id")
    )
    rows = list(fields.rows(Mission, editors={"after": list_of(choice(filter(None, others)))}))
    summary = "A mission. Trees ask about it with mission_done('id')."
    return Form(str(fields.own.get("id", "")), "flag-variant", "accent", summary, rows)


def _level_rows(context: Context, level: Fields, usual: list[Row]) -> Iterator[Row]:
    button = opener(context, level.file, ("missions",), "Show and edit the mission graph")
    count = str(len(entries(level.own, "missions")) or "none")
    yield Row(("missions",), "Missions", Editor("heading"), count, button=button, field="missions")


FORMS = (AssetForm(LEVEL.folder, _mission_form, "missions", first_steps(2)),)
ROWS = (FieldRows(LEVEL.folder, "missions", _level_rows, after="objective"),)
