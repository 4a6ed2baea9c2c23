"""Makes the rows of a form from a struct, for an object in a document."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any

import msgspec
from msgspec import inspect

from behaviours.assets.fields import unwrapped
from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.assets.wording import titled
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType, frozen
from runtime.lint.applying import Setting, why_no_effect
from runtime.names.naming import as_object
from runtime.project.asset_kinds import LEVEL
from studio.documents.changes import ABSENT, value_at
from studio.documents.level_ids import id_renamed
from studio.documents.workspace import Workspace
from studio.inspector.bound_numbers import bindable
from studio.inspector.media_field import media_editor
from studio.inspector.names import name_picker
from studio.inspector.new_key import offering_new_key
from studio.inspector.rows import Button, Editor, Row, choice, list_of, worded_choice


@dataclass
class Fields:
    """An object in a document, whose missing fields come from `inherited` and then from defaults."""

    workspace: Workspace
    file: str
    place: Place
    inherited: Document = field(default_factory=dict)
    keys: Mapping[str, KeySpec] = field(default_factory=dict)
    tree: str = ""  # The file that has those keys.
    binds: bool = False  # Its numbers can be taken from those keys.

    @property
    def own(self) -> Document:
        own = value_at(self.workspace.document(self.file), self.place)
        return own if isinstance(own, dict) else {}

    def inside(self, name: str) -> "Fields":
        inherited = self.inherited.get(name)
        return replace(
            self, place=(*self.place, name), inherited=inherited if isinstance(inherited, dict) else {}
        )

    def set(self, name: str, value: Any) -> None:
        if name == "id" and len(self.place) == 2 and LEVEL.holds(self.file):
            self._set_id("" if value is ABSENT else value)
            return
        verb = "Reset" if value is ABSENT else "Change"
        self.workspace.set_value(f"{verb} {titled(name).lower()}", self.file, (*self.place, name), value)

    def _set_id(self, new: str) -> None:
        self.workspace.edit("Change id", id_renamed(self.workspace.project, self.file, self.place, new))

    def row(self, name: str, editor: Editor, default: Any, tip: str = "", resets: bool = True) -> Row:
        is_own = name in self.own
        reset = Button(
            "restore", "Go back to the inherited or default value", partial(self.set, name, ABSENT)
        )
        value = self.own[name] if is_own else self.inherited.get(name, default)
        tone, button = "" if is_own else "dim", reset if is_own and resets else None
        commit = partial(self.set, name)
        return Row((*self.place, name), titled(name), editor, value, commit, tip, tone, button, name)

    def has(self, name: str) -> bool:
        """Whether an optional object is on, here or by inheritance."""
        return isinstance((self.inherited | self.own).get(name), dict)

    def switch(self, name: str, title: str = "", tip: str = "") -> Row:
        """A heading with a button that adds an object of fields, or takes it away."""
        is_on, off = self.has(name), ABSENT if self.inherited.get(name) is None else None
        toggle = partial(self.set, name, off if is_on else {})
        return switch_row((*self.place, name), title or titled(name), is_on, toggle, tip)

    def section(self, name: str, struct: type[msgspec.Struct], title: str = "") -> list[Row]:
        """An optional object: its switch, and its rows while it is on."""
        rows = [self.switch(name, title, summary_of_struct(struct))]
        if self.has(name):
            rows += self.inside(name).rows(struct)
        return rows

    def by_field(
        self, struct: type[msgspec.Struct], names: Sequence[str] = (), editors: Mapping[str, Editor] = {}
    ) -> dict[str, list[Row]]:
        """What `rows` gives, by the name of each row's field."""
        found: dict[str, list[Row]] = {}
        for row in self.rows(struct, names, editors):
            found.setdefault(str(row.place[len(self.place)]), []).append(row)
        return found

    def rows(
        self, struct: type[msgspec.Struct], names: Sequence[str] = (), editors: Mapping[str, Editor] = {}
    ) -> Iterator[Row]:
        """A row for each named field that applies; by default, for all that hold a plain value.

        `editors` take the place of those that the fields' types would give.
        """
        by_name, values = fields_of(struct), self.inherited | self.own
        notes = _notes_of(struct)
        settings = {
            name: Setting(
                notes[name].get("label") or titled(one.encode_name),
                values.get(one.encode_name, _default_of(one)),
                notes[name].get("only_if", ()),
                notes[name].get("choice_labels", {}),
                one.default is None,
            )
            for name, one in by_name.items()
        }
        for name in names or by_name:
            one, own = by_name[name], notes[name]
            if not (editor := editors.get(name) or self.editor_of(one)):
                continue
            row = self.row(
                one.encode_name, editor, _default_of(one), own.get("description", ""), not one.required
            )
            row = replace(row, label=settings[name].label, section=own.get("section", ""))
            if "key" in own:
                kind = ValueType("trigger" if own.get("fires") else own["key"], tuple(own["choices"]))
                kind = (
                    ValueType("list", of=ValueType(own.get("of", "point"))) if kind.name == "list" else kind
                )
                row = offering_new_key(row, self.workspace, self.tree, [kind], own.get("key_name") or name)
            elif self.binds:
                row = bindable(row, self.workspace, self.tree, self.keys, _default_of(one))
            if why := why_no_effect(name, settings):
                yield from self.without_effect(row, why, _default_of(one))
            elif isinstance(kind_of := unwrapped(one.type)[0], inspect.DictType) and name not in editors:
                yield from self._amount_rows(row, kind_of)
            else:
                yield row

    def without_effect(self, row: Row, why: str, default: Any = ABSENT) -> list[Row]:
        """A row that does not apply is left out, unless the file gives it a value."""
        name = str(row.place[-1])
        if name not in self.own or frozen(self.own[name]) == self.inherited.get(name, default):
            return []
        return [replace(row, no_effect=why, button=remover(partial(self.set, name, ABSENT)))]

    def _amount_rows(self, row: Row, kind: inspect.DictType) -> Iterator[Row]:
        """For an object that gives a number, or a file, for each of some names."""
        amounts, name = as_object(self.inherited.get(row.field)) | as_object(row.value), row.field
        inner, editor = self.inside(name), _plain_editor(*unwrapped(kind.value_type)) or Editor("json")
        if takes := unwrapped(kind.value_type)[2].get("media"):
            editor = media_editor(self.workspace, takes)

        def add(new: str) -> None:
            inner.set(new, amounts.get(new, "" if takes else 0))

        yield replace(row, label=f"Add to {row.label.lower()}", value=None, commit=add)
        for own in amounts:
            yield replace(inner.row(own, editor, None, row.tip), field=f"{name}.{own}", section=row.section)

    def editor_of(self, one: inspect.Field) -> Editor | None:
        kind, nullable, notes = unwrapped(one.type)
        is_list = isinstance(kind, inspect.VarTupleType | inspect.ListType)
        if takes := notes.get("media"):
            none = [None] if nullable else [""] if _default_of(one) == "" else []
            return media_editor(self.workspace, takes, *none)
        if "names" in notes:
            picker = name_picker(self.workspace.project, self.file, notes["names"], nullable)
            if isinstance(kind, inspect.DictType):
                return replace(picker, options=tuple(option for option in picker.options if option[1]))
            if _default_of(one) == "" and not nullable:
                return replace(picker, options=(("none", ""), *picker.options))
            return list_of(picker, notes.get("repeats", False)) if is_list else picker
        if "key" in notes:
            fitting = (notes["key"], f"list of {notes.get('of', 'point')}" if notes["key"] == "list" else "")
            return choice((name for name, spec in self.keys.items() if str(spec.type) in fitting), nullable)
        return _plain_editor(kind, nullable, notes)


def _plain_editor(kind: inspect.Type, nullable: bool, notes: Mapping[str, Any]) -> Editor | None:
    if isinstance(kind, inspect.FloatType):
        return Editor("number", notes.get("unit", ""), kind.ge, kind.le, nullable)
    if isinstance(kind, inspect.IntType):
        return Editor("whole", "", kind.ge, kind.le, nullable)
    if isinstance(kind, inspect.LiteralType):
        labels = notes.get("choice_labels", {})
        # A value that is spelled both with "-" and with "_" is offered once.
        twins = {str(value).replace("_", "-") for value in kind.values if "_" in str(value)}
        in_order = dict.fromkeys((*(value for value in labels if value in kind.values), *kind.values))
        return worded_choice((value for value in in_order if value not in twins), labels, nullable)
    if isinstance(kind, inspect.VarTupleType | inspect.ListType):
        item = unwrapped(kind.item_type)[0]
        if isinstance(item, inspect.StructType):
            return None  # Each has a form of its own.
        if isinstance(item, inspect.LiteralType) and (one := _plain_editor(item, False, notes)):
            return list_of(one)
        return Editor("words" if isinstance(item, inspect.StrType) else "json")
    if isinstance(kind, inspect.BoolType) and nullable:
        return Editor("choice", options=(("by default", None), ("yes", True), ("no", False)))
    plain: dict[type, Editor] = {
        inspect.BoolType: Editor("flag"),
        inspect.StrType: Editor("colour" if notes.get("colour") else "text", nullable=nullable),
        inspect.TupleType: Editor("point"),
    }
    return plain.get(type(kind))


def switch_row(place: Place, title: str, is_on: bool, toggle: Callable[[], None], tip: str = "") -> Row:
    """The heading of a section that can be switched on and off."""
    button = Button("close" if is_on else "plus", f"{title}: switch {'off' if is_on else 'on'}", toggle)
    state, tone = (None, "") if is_on else ("off", "dim")
    return Row(place, title, Editor("heading"), state, None, tip, tone, button, str(place[-1]))


def remover(remove: Callable[[], None]) -> Button:
    return Button("delete-outline", "Take this value out of the file", remove)


def summary_of_struct(struct: type) -> str:
    return " ".join((struct.__doc__ or "").split("\n\n")[0].replace("`", "").split())


def optional_structs(struct: type[msgspec.Struct]) -> dict[str, type[msgspec.Struct]]:
    """The type of each field that holds an object of fields, or nothing."""
    kinds = {name: unwrapped(one.type) for name, one in fields_of(struct).items()}
    return {
        name: kind.cls
        for name, (kind, nullable, _) in kinds.items()
        if nullable and isinstance(kind, inspect.StructType)
    }


@lru_cache(maxsize=256)
def _notes_of(struct: type[msgspec.Struct]) -> dict[str, dict[str, Any]]:
    return {name: unwrapped(one.type)[2] for name, one in fields_of(struct).items()}


def _default_of(one: inspect.Field) -> Any:
    if one.default_factory is not msgspec.NODEFAULT:
        return one.default_factory()
    return None if one.required else one.default


@lru_cache(maxsize=256)  # A project's own structs are made anew whenever its Python is loaded.
def fields_of(struct: type[msgspec.Struct]) -> dict[str, inspect.Field]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {one.name: one for one in info.fields}
