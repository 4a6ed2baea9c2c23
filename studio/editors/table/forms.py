"""The inspector's form for a table, which is edited in its grid."""

from behaviours.assets.kinds import TABLE
from runtime.plugins.discovery import declared
from studio.inspector.declarations import AssetForm
from studio.inspector.rows import Form

_NOTES = "; ".join(declared("forms", "TABLE_NOTES", "studio.features"))  # On what features' tables hold.
_TABLE = Form(
    "A table",
    "table-large",
    "accent",
    f"{_NOTES}. Edit it here or in a spreadsheet: the game takes it up at once.",
)

TABLE_FORMS = (
    AssetForm(TABLE.folder, lambda *_: _TABLE),
    AssetForm(TABLE.folder, lambda *_: _TABLE, "rows", lambda cell: cell),
)
