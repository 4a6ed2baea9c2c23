"""The rows of the senses in an archetype's form, where they are not the usual ones."""

from runtime.project.asset_kinds import ARCHETYPE
from studio.features.senses.cone_preview import ConePreview
from studio.inspector.agent_forms import sense_rows
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Row
from studio.panels.context import Context


def _sight_rows(context: Context, fields: Fields, usual: list[Row]) -> list[Row]:
    return sense_rows(fields, "sight", ConePreview)


ROWS = (
    FieldRows(ARCHETYPE.folder, "sight", _sight_rows),
    FieldRows(ARCHETYPE.folder, "sprint_noise", after="sprint_pace"),
)
