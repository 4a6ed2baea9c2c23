"""The inspector's form for a mission, and the way to the missions from a level's form."""

from collections.abc import Iterator

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from levels.missions import CONDITIONS, Mission
from runtime.features.missions.loading import plans_of, scope_of
from runtime.project.asset_kinds import LEVEL
from runtime.project.loading import load_level
from runtime.project.project import Project
from studio.documents.level_ids import entries, ids_of
from studio.inspector.declarations import AssetForm, FieldRows, first_steps
from studio.inspector.document_fields import Fields
from studio.inspector.level_forms import opener
from studio.inspector.node_form import code_editor
from studio.inspector.rows import Editor, Form, Row, choice, list_of
from studio.panels.context import Context


def _condition_editor(project: Project, file: str) -> Editor:
    """A level that does not load, as when this very condition is wrong, still has its keys."""
    bare = project.edited({file: {**project.documents[file], "missions": []}})
    loaded = load_level(bare, asset_name(file), Report())
    return code_editor(
        project, scope_of(project, loaded.level, plans_of(loaded)) if loaded else {}, "condition"
    )


def _mission_form(context: Context, file: str, place: Place) -> Form:
    fields = Fields(context.workspace, file, place)
    if not fields.own:
        summary = "Click one to edit it. The game is won when all that are not optional are done."
        return Form("Missions", "flag-variant", "accent", summary)
    others = (
        own for own in ids_of(context.workspace.document(file), "missions") if own != fields.own.get("id")
    )
    editors = dict.fromkeys(CONDITIONS, _condition_editor(context.workspace.project, file))
    rows = list(fields.rows(Mission, editors=editors | {"after": list_of(choice(filter(None, others)))}))
    summary = "A mission. Trees ask about it with mission_done('id')."
    return Form(str(fields.own.get("id", "")), "flag-variant", "accent", summary, rows)


def _level_rows(context: Context, level: Fields, usual: list[Row]) -> Iterator[Row]:
    button = opener(context, level.file, ("missions",), "Show and edit the mission graph")
    count = str(len(entries(level.own, "missions")) or "none")
    yield Row(("missions",), "Missions", Editor("heading"), count, button=button, field="missions")


FORMS = (AssetForm(LEVEL.folder, _mission_form, "missions", first_steps(2)),)
ROWS = (FieldRows(LEVEL.folder, "missions", _level_rows, after="objective"),)
