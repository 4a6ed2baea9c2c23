"""The forms of a tree or a blackboard as a whole: what it builds on, and the keys that it declares."""

from dataclasses import replace
from functools import partial

import msgspec

from behaviours.assets.blackboards import KeyFields
from behaviours.assets.kinds import BLACKBOARD, TREE, folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from behaviours.keys.declarations import key_type
from behaviours.senses.declaring import written_types
from runtime.names.finding import agents_in
from runtime.names.key_renaming import rename_key
from runtime.names.naming import as_object
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.project import Project
from runtime.scenarios.edits import renamed_in_edits_too
from studio.documents.changes import ABSENT, value_at
from studio.inspector.document_fields import Fields
from studio.inspector.key_table import Keys, KeyTable
from studio.inspector.key_uses import KeyUses, uses_of
from studio.inspector.names import name_picker, value_editor
from studio.inspector.new_key import check_new_name
from studio.inspector.rows import Button, Editor, Form, Row
from studio.look.widgets import confirm, listed
from studio.panels.context import Context


def keys_form(context: Context, file: str, place: Place) -> Form:
    workspace = context.workspace
    kind, fields = folder_of(file), Fields(workspace, file, ())
    boards, keys = name_picker(workspace.project, file, BLACKBOARD.folder, True), fields.inside("keys")
    name, title = ("blackboard", "Blackboard") if TREE.holds(file) else ("extends", "Based on")
    link = replace(fields.row(name, boards, None, "A blackboard whose keys it also has.", False), label=title)
    if link.value and not boards.is_unknown(link.value):
        board = workspace.project.library.file(BLACKBOARD.folder, link.value)
        link = replace(link, button=Button("arrow-right", "Go to its keys", partial(context.open, board)))

    lineage = workspace.project.library.lineage(BLACKBOARD.folder, str(link.value), "", (), Report())
    homes = {name: own for own, board in lineage if own != file for name in as_object(board.get("keys"))}
    homes = dict.fromkeys(keys.own, file) | {name: own for name, own in homes.items() if name not in keys.own}

    def key(name: str) -> Fields:
        return Fields(workspace, homes[name], ("keys", name))

    def add(name: str) -> None:
        """An inherited key is declared again as it is, so that it can have another default here."""
        if name:
            check_new_name(name, keys.own)
            declared = key(name).own if name in homes else {"type": "bool"}
            workspace.set_value(f"Add key {name}", file, ("keys", name), declared)

    def cells(name: str) -> list[Row]:
        first, *others = _cells(key(name), name)
        return [first if homes[name] == file else replace(first, tone="dim"), *others]

    def details(name: str) -> list[Row]:
        rows, home = _details(key(name), name, context), homes[name]
        if home != file:
            tip = "A change to this key is made there, for every tree that has it."
            go = Button(BLACKBOARD.icon, tip, partial(context.go_to, home, ("keys", name)))
            title = f"From the blackboard {asset_name(home)}"
            rows.insert(0, Row(("home",), title, Editor("button"), tone="dim", button=go))
        return rows

    words = {name: " ".join(map(str, key(name).own.values())) for name in homes}
    table = Keys(words, cells, details, lambda name: _delete(key(name), name))
    rows = [
        link,
        Row(("new key",), "New key", Editor("text"), "", add, "Type a name and press Enter."),
        Row(keys.place, "", Editor("compound", widget=KeyTable), table, field="keys"),
    ]
    summary = str(fields.own.get("description") or f"A {kind[:-1]}, and the keys that it declares.")
    return Form(asset_name(file), ASSET_KINDS[kind].icon, "accent", summary, rows)


def _cells(key: Fields, name: str) -> list[Row]:
    def rename(new: str) -> None:
        project = key.workspace.project
        changes = renamed_in_edits_too(project, lambda one: rename_key(one, key.file, name, new))
        key.workspace.edit(f"Rename key {name}", changes)

    kind, scope = key.rows(KeyFields, ["type", "scope"])
    tip = str(key.own.get("description") or "A new name is followed wherever the key is used.")
    return [
        Row((*key.place, "name"), "Name", Editor("text"), name, rename, tip),
        replace(kind, commit=partial(retype, key, name, "type")),
        default_row(key, name),
        scope,
    ]


def default_row(key: Fields, name: str) -> Row:
    try:
        kind = key_type(msgspec.convert(key.own, KeyFields))
    except (ValueError, msgspec.ValidationError):  # It has no type yet; Problems says why.
        return key.row("default", Editor("json"), None, "Its starting value.")
    editor = value_editor(key.workspace.project, key.file, name, kind)
    return key.row("default", editor, kind.start, "Its starting value.")


def _details(key: Fields, name: str, context: Context) -> list[Row]:
    rows = []
    for row in key.rows(KeyFields, ["of", "values", "expires"], {"values": Editor("words", wide=True)}):
        if row.field != "expires" and not row.no_effect:
            row = replace(row, button=None)
        rows.append(replace(row, commit=partial(retype, key, name, "of")) if row.field == "of" else row)
    rows += [default_row(key, name), *key.rows(KeyFields, ["description"])]
    # They are all over the project, so they wait with its check.
    found = (
        KeyUses.of(context).get(key.workspace.project, key.file, name) if key.workspace.is_checked else None
    )
    uses = found or []
    writers = sum(use.writes for _, use in uses)
    count = f"written in {writers}, read in {len(uses) - writers}" if uses else "nowhere"
    count = "counting…" if found is None else count
    places, tip = Editor("choice", options=tuple(uses), wide=True), "Choose one to go there."
    go = Row((*key.place, "uses"), "Used", places, count, lambda use: context.go_to(use.file, use.place), tip)
    return [*rows, go]


def _delete(key: Fields, name: str) -> None:
    uses = listed((place for place, _ in uses_of(key.workspace.project, key.file, name)), 12)
    if not uses or confirm(f"{name} is used in:\n\n{uses}\n\nDelete it anyway?"):
        key.workspace.set_value(f"Delete key {name}", key.file, key.place, ABSENT)


def retype(key: Fields, name: str, field: str, kind: str) -> None:
    """The old default would not fit, and an enum or a list needs more said."""
    dropped = {"default", "values", "of"} | ({"expires"} if field == "type" else set())
    new = {one: value for one, value in key.own.items() if one not in dropped}
    new |= {field: kind} | ({"of": "point"} if kind == "list" else {})
    if kind == "enum":
        new["values"] = key.own.get("values") or _values_for(key.workspace.project, name)
    key.workspace.set_value(f"Change the type of {name}", key.file, key.place, new)


def _values_for(project: Project, key: str) -> list[str]:
    """Those of a sense that fills a key of this name, or else two to type over."""
    agents = [agent for pair in project.documents.items() for _, agent in agents_in(*pair)]
    for sense, settings in project.senses.items():
        for field, (_, values, _) in written_types(settings).items():
            if values and any(value_at(agent, (sense, "writes", field)) == key for agent in agents):
                return list(values)
    return ["off", "on"]
