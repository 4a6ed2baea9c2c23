"""The inspector's form for a table, which is edited in its grid."""

from behaviours.assets.kinds import TABLE
from studio.inspector.declarations import AssetForm
from studio.inspector.rows import Form

_TABLE = Form(
    "A table",
    "table-large",
    "accent",
    "Each row of weapons and of spells is an ability; the RPG's rules are in its other tables. "
    "Edit it here or in a spreadsheet: the game takes it up at once.",
)

TABLE_FORMS = (
    AssetForm(TABLE.folder, lambda *_: _TABLE),
    AssetForm(TABLE.folder, lambda *_: _TABLE, "rows", lambda cell: cell),
)
