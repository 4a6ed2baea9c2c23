"""The forms of several parts of a level at once, of a kind of tile, a picture layer and a stamp."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from levels.stamp import StampFile, read_stamp
from levels.tiles import LEGEND, TileKind
from runtime.project.asset_kinds import STAMP
from runtime.project.media import Changes
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.earlier_workspace import EarlierWorkspace
from studio.documents.level_parts import Parts, all_places, fields_at, with_each
from studio.documents.level_state import STAMPS
from studio.inspector.art_forms import look_rows
from studio.inspector.document_fields import Fields
from studio.inspector.rows import Button, Editor, Form, Row
from studio.inspector.shared_rows import shared_rows, twin_of
from studio.panels.context import Context

_MOST_FORMS = 100
_EACH_ITS_OWN = ("id", "at")


class _Draft(EarlierWorkspace):
    """A copy of the project that gathers several forms' edits, so that the run sees them as one."""

    def edit(self, text: str, changes: Changes, gesture: Hashable = None) -> None:
        self.project = self.project.edited(changes)


def several_form(
    form_of: Callable[[Context, str, Place], Form | None], context: Context, file: str, _: Place
) -> Form:
    """`form_of` gives the form of one part."""
    workspace, subject = context.workspace, context.selection.subject
    parts = ((subject and subject.in_level) or Parts()).present_in(
        workspace.document(file), context.level.closed
    )

    alike: dict[str, list[Place]] = {}  # A crowd has few forms between them, and a form is slow to make.
    for place in parts.places:
        alike.setdefault(repr((place[:-1], _shared(workspace.document(file), place))), []).append(place)

    def commit(row: Row, value: Any) -> None:
        draft, changed = replace(context, workspace=_Draft(workspace.project)), dict[Place, Document | None]()
        for places in alike.values():
            if (form := form_of(draft, file, places[0])) and (one := twin_of(row, form)) and one.commit:
                one.commit(value)
            level = draft.workspace.document(file)
            for place in places[1:]:
                own = {name: old for name, old in fields_at(level, place).items() if name in _EACH_ITS_OWN}
                changed[place] = own | _shared(level, places[0])
        draft.workspace.edit("", {file: with_each(draft.workspace.document(file), changed)})
        changes = workspace.project.changes_to(draft.workspace.project.documents)
        workspace.edit(f"Change {row.label.lower()}", changes)

    rows, advice = [], "They differ in too many ways to be edited together."
    if len(alike) <= _MOST_FORMS:
        forms = [form for places in alike.values() if (form := form_of(context, file, places[0]))]
        rows = list(shared_rows(forms, commit)) if forms else []
        rows = [row for row in rows if row.place[-1] not in _EACH_ITS_OWN]
        advice = (
            "A change here goes to all of them." if rows else "The Level menu turns, flips and copies them."
        )
    count = len(parts.places) + (parts.area is not None)
    title = "Part of the level" if parts.area else f"{count:,} selected"
    return Form(title, "select-group", "accent", f"{parts.summary or 'Nothing'}. {advice}", rows)


def _shared(level: Document, place: Place) -> Document:
    return {name: value for name, value in fields_at(level, place).items() if name not in _EACH_ITS_OWN}


def tile_form(context: Context, file: str, place: Place) -> Form | None:
    """The level's entry replaces a built-in kind whole, so the first change writes all of that out."""
    workspace, symbol = context.workspace, str(place[-1])
    own = value_at(workspace.document(file), place)
    built_in = msgspec.to_builtins(LEGEND[symbol]) if symbol in LEGEND else None
    if len(place) != 2 or not isinstance(whole := built_in if own is None else own, dict):
        return None

    def change(name: str, value: Any) -> None:
        workspace.set_value("Change kind of tile", file, place, with_value(whole, (name,), value))

    rows = [
        replace(row, commit=partial(change, str(row.place[-1])), tone="", button=None)
        for row in Fields(workspace, file, place, whole if own is None else {}).rows(TileKind)
    ]
    rows = [] if symbol in "#." else rows  # Wall and floor always do the same.
    tiles = workspace.document(file).get("tiles")
    if own is not None and (
        built_in or symbol not in "".join(map(str, tiles if isinstance(tiles, list) else ()))
    ):
        title = "Go back to the built-in kind" if built_in else "Delete this kind"
        remove = Button(
            "restore" if built_in else "close",
            title,
            partial(workspace.set_value, title, file, place, ABSENT),
        )
        rows.append(Row(place, title, Editor("button"), button=remove))
    summary = f"A kind of tile in this level, written as {symbol}."
    rows += look_rows(context, file, symbol)
    return Form(str(whole.get("name") or symbol), "grid", "accent", summary, rows)


def stamp_form(context: Context, file: str, place: Place) -> Form:
    fields, summary = Fields(context.workspace, file, ()), "A stamp."
    if stamp := read_stamp(fields.own, file, Report(), context.workspace.project.overridable):
        holds = Parts(tuple(all_places(fields.own))).summary
        summary = f"A stamp of {stamp.size[0]} × {stamp.size[1]} m{', with ' if holds else ''}{holds}."
    take_up = Button(
        "stamper", "Put it under the pointer", partial(context.level.choose, STAMPS, asset_name(file))
    )
    rows = [
        *fields.rows(StampFile, ["description"]),
        Row(("place",), "Place it", Editor("button"), button=take_up),
    ]
    return Form(asset_name(file), STAMP.icon, "accent", summary, rows)
