"""The sections of an archetype's trails."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from behaviours.assets.files import Document
from behaviours.assets.ids import NewIds
from runtime.features.trails.archetype_fields import TRAILS, Trail
from runtime.names.asset_renaming import follow_name
from runtime.project.asset_kinds import ARCHETYPE
from studio.inspector.declarations import FieldRows
from studio.inspector.document_fields import Fields
from studio.inspector.entries import entry_adder, entry_names, entry_rows
from studio.inspector.rows import Editor, Row
from studio.panels.context import Context

_STARTS: dict[str, Document] = {
    "scent": {},
    "footprints": {"on": ["mud"], "steps_after": 12, "look": "prints"},
}


def _trail_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    trails = fields.inside("trails")
    kinds = entry_names(trails)
    free = next((kind for kind in _STARTS if kind not in kinds), "")

    def add() -> None:
        trails.set(free or NewIds(kinds).like("trail"), _STARTS.get(free, {}))

    adder = entry_adder(trails, "Leave a trail", Trail, add)
    yield replace(adder, editor=Editor("heading"))  # So that it is not folded away with the section above.
    for kind in kinds:
        yield from entry_rows(
            trails, kind, f"Trail: {kind}", Trail, partial(_rename, trails, kind), binds=False
        )


def _rename(trails: Fields, old: str, new: str) -> None:
    """For all who leave or track that kind."""
    trails.workspace.edit("Rename trail", follow_name(trails.workspace.project, TRAILS, old, new))


ROWS = (FieldRows(ARCHETYPE.folder, "trails", _trail_rows, after="tracking"),)
