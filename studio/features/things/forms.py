"""The inspector's forms for a kind of thing, and the rows for a placed thing's keys and wires."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from behaviours.assets.blackboards import KeyFields
from behaviours.assets.fields import unwrapped
from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place, Report
from behaviours.keys.declarations import KeySpec, declare, name_fault
from behaviours.trees.compiler import declared_keys
from levels.document import Wire
from runtime.features.things.assets import THING
from runtime.features.things.compiling import use_scope
from runtime.features.things.document import Slot, StateLook, ThingKind, Use
from runtime.features.things.names import rename_in_kind
from runtime.names.naming import as_object
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from runtime.scenarios.edits import renamed_in_edits_too
from studio.documents.changes import ABSENT, value_at
from studio.documents.inheriting import whole_asset
from studio.features.things.shipped import shipped_rows
from studio.inspector.declarations import AssetForm, FieldRows, first_steps, with_features_rows
from studio.inspector.document_fields import (
    Fields,
    fields_of,
    optional_structs,
    summary_of_struct,
)
from studio.inspector.item_rows import item_rows, items_of
from studio.inspector.key_forms import default_row, retype
from studio.inspector.level_forms import opener
from studio.inspector.names import value_editor
from studio.inspector.node_form import code_editor
from studio.inspector.rows import Button, Editor, Form, Row, choice
from studio.panels.context import Context

_NOUNS = {"keys": "key", "user_keys": "key of its user", "uses": "use"}
_TITLES = {"keys": "Its keys", "user_keys": "Keys of its user, team or world", "uses": "Uses"}
_NEW_KEY = {"type": "bool"}


def whole_kind(project: Project, name: str) -> Document:
    return whole_asset(project, THING.folder, name)


def keys_in(kind: Document, group: str = "keys") -> dict[str, KeySpec]:
    """Those that can be read."""
    keys: dict[str, KeySpec] = {}
    for name, raw in as_object(kind.get(group)).items():
        try:
            declare(keys, {name: msgspec.convert(raw, KeyFields)}, "", Report())
        except msgspec.ValidationError:
            continue  # Problems says why.
    return keys


def _fields(context: Context, file: str, place: Place = ()) -> Fields:
    parent = context.workspace.document(file).get("extends")
    inherited = whole_kind(context.workspace.project, parent) if isinstance(parent, str) else {}
    inherited.pop("extends", None)
    return Fields(context.workspace, file, place, as_object(value_at(inherited, place)))


def _rows(fields: Fields, struct: type[msgspec.Struct], **editors: Editor) -> Iterator[Row]:
    """An expression is typed with completion. Only a use's can read more than the thing's own keys."""
    project = fields.workspace.project
    kind = whole_kind(project, asset_name(fields.file))
    scope = use_scope(keys_in(kind), keys_in(kind, "user_keys")) if struct is Use else keys_in(kind)
    for name, one in fields_of(struct).items():
        if purpose := unwrapped(one.type)[2].get("expression"):
            editors[name] = code_editor(project, scope, purpose)
    return fields.rows(struct, editors=editors)


def _heading(place: Place, title: str, button: Button | None = None, state: str | None = None) -> Row:
    return Row(place, title, Editor("heading"), state, button=button, field=str(place[-1]))


def _kind_form(context: Context, file: str, place: Place) -> Form:
    fields = _fields(context, file)
    usual = fields.by_field(ThingKind, ["description", "extends", "tags", "radius", "fits_in_walls"])
    for group in ("keys", "uses", "user_keys"):
        usual[group] = list(_named_rows(context, fields, group))
    usual["looks"] = list(_look_rows(fields))
    structs = optional_structs(ThingKind)
    for name, struct in structs.items():
        switch = fields.switch(name, tip=summary_of_struct(struct))
        usual[name] = [switch, *(_rows(fields.inside(name), struct) if fields.has(name) else ())]
    added = [name for name in ThingKind.__struct_fields__ if name not in (*usual, "format")]
    usual |= fields.by_field(ThingKind, added) if added else {}
    rows = with_features_rows(THING.folder, context, fields, usual)
    rows = [*rows, *shipped_rows(context.workspace, file)]
    summary = "A kind of usable thing. Place one from the palette's Things tab."
    return Form(asset_name(file), THING.icon, "accent", summary, rows)


def _named_rows(context: Context, fields: Fields, group: str) -> Iterator[Row]:
    """A row for each key or use, which opens its form, and one that adds another."""
    inner, noun = fields.inside(group), _NOUNS[group]
    entries = inner.inherited | inner.own

    def add(name: str) -> None:
        if name:
            if fault := name_fault(name) or ("It has one of that name." if name in entries else ""):
                raise ValueError(fault)
            inner.set(name, {} if group == "uses" else _NEW_KEY)
            context.go_to(fields.file, (group, name))

    yield _heading((group,), _TITLES[group])
    for name in entries:
        button = opener(context, fields.file, (group, name), f"Edit this {noun}")
        yield Row((group, name), name, Editor("button"), button=button, field=name)
    label = {"keys": "New key", "uses": "New use", "user_keys": "New user's key"}[group]
    yield Row(
        (group, ""), label, Editor("text"), "", add, "Type a name and press Enter.", field=f"new {group}"
    )


def _look_rows(fields: Fields) -> Iterator[Row]:
    """A look with no test fits always, so a new one goes before it."""
    looks = items_of(fields, "looks")
    at = len(looks) - (bool(looks) and not as_object(looks[-1]).get("when"))
    return item_rows(fields, "looks", "Look", partial(_rows, struct=StateLook), at=at)


def _entry_form(context: Context, file: str, place: Place) -> Form:
    fields = _fields(context, file, place)
    if len(place) != 2 or not (
        fields.inherited or isinstance(value_at(context.workspace.document(file), place), dict)
    ):
        return _kind_form(context, file, ())
    group, name, workspace = str(place[0]), str(place[1]), context.workspace

    def rename(new: str) -> None:
        if new != name:
            changes = renamed_in_edits_too(
                workspace.project, lambda one: rename_in_kind(one, file, group, name, new)
            )
            workspace.edit(f"Rename {_NOUNS[group]} {name}", changes)
            context.go_to(file, (group, new))

    title = f"Back to {asset_name(file)}"
    rows = [
        Row(("back",), title, Editor("button"), button=opener(context, file, (), title), field="back"),
        Row(
            (*place, "name"),
            "Name",
            Editor("text"),
            name,
            rename,
            "A new name is followed wherever it is used.",
        ),
    ]
    if not fields.inherited:
        title = f"Delete this {_NOUNS[group]}"
        delete = Button("delete-outline", title, partial(workspace.set_value, title, file, place, ABSENT))
        rows.append(Row(("delete",), title, Editor("button"), button=delete, field="delete"))
    rows[2:2] = _use_rows(fields) if group == "uses" else _key_rows(fields, group, name)
    if group == "uses":
        rows += item_rows(fields, "slots", "Slot", lambda one: one.rows(Slot))
    return Form(name, THING.icon, "accent", f"A {_NOUNS[group]} of {asset_name(file)}.", rows)


def _use_rows(fields: Fields) -> Iterator[Row]:
    kind = whole_kind(fields.workspace.project, asset_name(fields.file))
    texts = optional_choice(
        name for name, spec in keys_in(kind).items() if spec.type.name in ("string", "enum")
    )
    return _rows(
        fields, Use, gives=texts, takes=texts, undone_by=optional_choice(as_object(kind.get("uses")))
    )


def optional_choice(names: Any) -> Editor:
    return replace(editor := choice(names), options=(("none", ""), *editor.options))


def _key_rows(fields: Fields, group: str, name: str) -> Iterator[Row]:
    """An inherited key can have another starting value here, and nothing else."""
    if fields.inherited:
        whole = fields.inherited | fields.own
        spec = keys_in({group: {name: whole}}, group).get(name)
        editor = (
            value_editor(fields.workspace.project, fields.file, name, spec.type) if spec else Editor("json")
        )

        def change(value: Any) -> None:
            fields.workspace.set_value(
                "Change default", fields.file, fields.place, whole | {"default": value}
            )

        yield replace(
            fields.row("default", editor, spec and spec.default, "Its starting value."), commit=change
        )
        return
    names = ["type", "of", "values", *(["scope", "expires"] if group == "user_keys" else []), "description"]
    for row in fields.rows(KeyFields, names):
        yield (
            replace(row, commit=partial(retype, fields, name, row.field))
            if row.field in ("type", "of")
            else row
        )
    yield default_row(fields, name)


def _placed_rows(context: Context, fields: Fields, usual: list[Row]) -> Iterator[Row]:
    project, name = context.workspace.project, fields.own.get("type")
    if not isinstance(name, str) or not project.library.has(THING.folder, name):
        return
    file, keys = project.library.file(THING.folder, name), keys_in(kind := whole_kind(project, name))
    title = "Edit its kind"
    edit = replace(opener(context, file, (), title), icon="pencil")
    yield Row(
        (*fields.place, "edit"),
        title,
        Editor("button"),
        button=edit,
        field="edit",
    )
    if keys:
        yield _heading((*fields.place, "keys"), "Starts with")
    for key, spec in keys.items():
        editor, tip = (
            value_editor(project, fields.file, key, spec.type),
            as_object(kind["keys"][key]).get("description", ""),
        )
        yield replace(
            fields.inside("keys").row(key, editor, spec.default, tip), label=key, field=f"keys.{key}"
        )
    if keys or fields.own.get("wires"):
        first = next(iter(keys), "")
        new = {"key": first, "other_key": f"{fields.own.get('id', name)}_{first}"}
        yield from item_rows(fields, "wires", "Wire", partial(_wire_rows, keys=keys), new)


def _wire_rows(fields: Fields, keys: Mapping[str, KeySpec]) -> Iterator[Row]:
    project, wire = fields.workspace.project, fields.own
    placed = value_at(fields.workspace.document(fields.file), ("things",), ())
    kinds = {
        one["id"]: one["type"]
        for one in placed
        if isinstance(one, dict) and one.get("id") and isinstance(one.get("type"), str)
    }

    def keys_of(thing: Any) -> dict[str, KeySpec]:
        return keys_in(whole_kind(project, kinds[thing])) if isinstance(thing, str) and thing in kinds else {}

    def world_keys() -> list[str]:
        specs = (
            spec
            for tree in project.library.names("trees")
            for spec in declared_keys(project.library, tree).values()
        )
        return sorted({spec.name for spec in specs if spec.scope == "world"})

    def lead_to(thing: str) -> None:
        other = fitting_key(keys.get(str(wire.get("key"))), keys_of(thing)) or wire.get("other_key")
        fields.workspace.set_value(
            "Change wire", fields.file, fields.place, wire | {"thing": thing, "other_key": other}
        )

    things = replace(choice(kinds), options=(("a world key", ""), *((own, own) for own in kinds)))
    others = (
        choice(keys_of(wire["thing"]))
        if wire.get("thing")
        else Editor("choice", more=world_keys, new="New world key…")
    )
    editors = {"key": choice(keys), "thing": things, "other_key": others}
    for row in fields.rows(Wire, ["key", "direction", "thing", "other_key", "inverted"], editors):
        yield replace(row, commit=lead_to, button=None) if row.field == "thing" else row


def fitting_key(source: KeySpec | None, targets: Mapping[str, KeySpec]) -> str:
    """The first that a wire from the source could set."""
    fits = (
        name
        for name, one in targets.items()
        if one.type.name == "bool" or (source and one.type.takes(source.type))
    )
    return next(fits, "")


FORMS = (
    AssetForm(THING.folder, _kind_form, shows_problem=lambda problem, subject: True),
    *(
        AssetForm(
            THING.folder, _entry_form, group, first_steps(2), lambda problem, own: problem[: len(own)] == own
        )
        for group in _NOUNS
    ),
)
ROWS = (FieldRows(f"{LEVEL.folder}/things", "keys", _placed_rows, after="look"),)
