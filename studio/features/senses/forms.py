"""The rows of the senses in an archetype's form, where they are not the usual ones."""

from runtime.project.asset_kinds import ARCHETYPE
from studio.features.senses.cone_preview import ConePreview
from studio.inspector.agent_forms import sense_rows
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.preview import Preview
from studio.inspector.rows import Row
from studio.panels.context import Context


def _sense(name: str, title: str = "", preview: type[Preview] | None = None) -> FieldRows:
    def rows(context: Context, fields: Fields, usual: list[Row]) -> list[Row]:
        return sense_rows(fields, name, title, preview)

    return FieldRows(ARCHETYPE.folder, name, rows)


ROWS = (
    _sense("sight", preview=ConePreview),
    _sense("damage", "sense of damage"),
    _sense("touch", "sense of touch"),
    FieldRows(ARCHETYPE.folder, "sprint_noise", after="sprint_pace"),
)
