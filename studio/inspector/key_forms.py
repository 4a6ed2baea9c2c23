"""The forms of a tree or a blackboard as a whole: what it builds on, and the keys that it declares."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import msgspec

from behaviours.assets.blackboards import KeyFields
from behaviours.assets.kinds import folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.keys.declarations import key_type
from runtime.names.key_renaming import rename_key
from runtime.names.references import key_mentions
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.scenarios.edits import renamed_in_edits_too
from studio.documents.assets import where
from studio.documents.changes import ABSENT
from studio.inspector.document_fields import Fields
from studio.inspector.new_key import check_new_name
from studio.inspector.rows import Button, Editor, Form, Row, choice, editor_for
from studio.look.widgets import confirm
from studio.panels.context import Context


def keys_form(context: Context, file: str, place: Place) -> Form:
    workspace = context.workspace
    kind, fields = folder_of(file), Fields(workspace, file, ())
    library = workspace.project.library
    boards = choice(
        (name for name in library.names("blackboards") if library.file("blackboards", name) != file), True
    )
    link = "blackboard" if kind == "trees" else "extends"
    rows = [fields.row(link, boards, None, "A blackboard whose keys it also has.", resets=False)]
    keys = fields.inside("keys")

    def add(name: str) -> None:
        if name:
            check_new_name(name, keys.own)
            workspace.set_value(f"Add key {name}", file, ("keys", name), {"type": "bool"})

    rows.append(Row(("new key",), "New key", Editor("text"), "", add, "Type a name and press Enter."))
    for name in keys.own:
        rows += _key_rows(keys.inside(name), name, context)
    summary = str(fields.own.get("description") or f"A {kind[:-1]}, and the keys that it declares.")
    return Form(asset_name(file), ASSET_KINDS[kind].icon, "accent", summary, rows)


def _key_rows(key: Fields, name: str, context: Context) -> Iterator[Row]:
    project = key.workspace.project
    uses = [
        (f"{'writes' if use.writes else 'reads'}: {where(project, use)}", use)
        for use in key_mentions(project, key.file, name)
    ]

    def delete() -> None:
        text = (
            f"{name} is used in:\n\n" + "\n".join(place for place, _ in uses[:12]) + "\n\nDelete it anyway?"
        )
        if not uses or confirm(text):
            key.workspace.set_value(f"Delete key {name}", key.file, key.place, ABSENT)

    yield Row(key.place, name, Editor("heading"), button=Button("delete-outline", "Delete this key", delete))

    def rename(new: str) -> None:
        changes = renamed_in_edits_too(
            key.workspace.project, lambda one: rename_key(one, key.file, name, new)
        )
        key.workspace.edit(f"Rename key {name}", changes)

    yield Row((*key.place, "name"), "Name", Editor("text"), name, rename, "Renames it wherever it is used.")

    def retype(field: str, kind: str) -> None:
        """The old default would not fit, and an enum or a list needs more said."""
        dropped = {"default", "values", "of"}
        if field == "type":
            dropped.add("expires")
        new = {one: value for one, value in key.own.items() if one not in dropped}
        new |= {field: kind} | ({"of": "point"} if kind == "list" else {})
        new |= {"values": ["first", "second"]} if kind == "enum" else {}
        key.workspace.set_value(f"Change the type of {name}", key.file, key.place, new)

    for row in key.rows(
        KeyFields, ["type", "of"] if key.own.get("type") in ("list", "trigger") else ["type"]
    ):
        yield replace(row, commit=partial(retype, str(row.place[-1])), button=None)
    if "enum" in (key.own.get("type"), key.own.get("of")):
        yield from (
            replace(row, editor=Editor("words", wide=True), button=None)
            for row in key.rows(KeyFields, ["values"])
        )
    if key.own.get("type") == "trigger":
        yield from key.rows(KeyFields, ["expires"])
    with suppress(ValueError, msgspec.ValidationError):  # It has no type yet; Problems says why.
        kind = key_type(msgspec.convert(key.own, KeyFields))
        yield key.row("default", editor_for(kind), kind.start, "Its starting value.")
    yield from key.rows(KeyFields, ["scope"])
    writers = sum(use.writes for _, use in uses)
    count = f"written in {writers}, read in {len(uses) - writers}" if uses else "nowhere"
    listed, tip = Editor("choice", options=tuple(uses), wide=True), "Choose one to go there."
    yield Row(
        (*key.place, "uses"), "Used", listed, count, lambda use: context.go_to(use.file, use.place), tip
    )
