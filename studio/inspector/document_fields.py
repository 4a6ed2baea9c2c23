"""Makes the rows of a form from a struct, for an object in a document."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any

import msgspec
from msgspec import inspect

from behaviours.assets.fields import unwrapped
from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.keys.declarations import KeySpec
from behaviours.keys.types import ValueType
from runtime.project.asset_kinds import LEVEL
from studio.documents.changes import ABSENT, value_at
from studio.documents.level_ids import id_renamed, ids_of
from studio.documents.workspace import Workspace
from studio.inspector.new_key import offering_new_key
from studio.inspector.rows import Button, Editor, Row, capitalised, choice, words


@dataclass
class Fields:
    """An object in a document, whose missing fields come from `inherited` and then from defaults."""

    workspace: Workspace
    file: str
    place: Place
    inherited: Document = field(default_factory=dict)
    keys: Mapping[str, KeySpec] = field(default_factory=dict)
    tree: str = ""  # The file that has those keys.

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
        self.workspace.set_value(f"{verb} {words(name).lower()}", self.file, (*self.place, name), value)

    def _set_id(self, new: str) -> None:
        self.workspace.edit("Change id", id_renamed(self.workspace.project, self.file, self.place, new))

    def row(self, name: str, editor: Editor, default: Any, tip: str = "", resets: bool = True) -> Row:
        is_own = name in self.own
        reset = Button(
            "restore", "Go back to the inherited or default value", partial(self.set, name, ABSENT)
        )
        value = self.own[name] if is_own else self.inherited.get(name, default)
        button = reset if is_own and resets else None
        return Row(
            (*self.place, name),
            words(name),
            editor,
            value,
            partial(self.set, name),
            tip,
            "" if is_own else "dim",
            button,
        )

    def switch(self, name: str, title: str = "") -> Row:
        """A heading with a button that adds an object of fields, or takes it away."""
        title = title or name.replace("_", " ")
        if isinstance(self.own.get(name), dict):
            label, button = (
                capitalised(title),
                Button("close", f"Take away the {title}", partial(self.set, name, ABSENT)),
            )
        else:
            label, button = f"No {title}", Button("plus", f"Add {title}", partial(self.set, name, {}))
        return Row((*self.place, name), label, Editor("heading"), button=button)

    def section(self, name: str, struct: type[msgspec.Struct], title: str = "") -> list[Row]:
        """An optional object: its switch, and its rows while it is on."""
        rows = [self.switch(name, title)]
        if isinstance(self.own.get(name), dict):
            rows += self.inside(name).rows(struct)
        return rows

    def by_field(self, struct: type[msgspec.Struct], names: Sequence[str] = ()) -> dict[str, list[Row]]:
        """What `rows` gives, by the name of each row's field."""
        return {str(row.place[-1]): [row] for row in self.rows(struct, names)}

    def rows(self, struct: type[msgspec.Struct], names: Sequence[str] = ()) -> Iterator[Row]:
        """A row for each named field; by default, for all that hold a plain value."""
        by_name = fields_of(struct)
        for one in map(by_name.__getitem__, names or by_name):
            kind, nullable, notes = unwrapped(one.type)
            if editor := self._editor(kind, nullable, notes):
                row = self.row(
                    one.name, editor, _default_of(one), notes.get("description", ""), not one.required
                )
                if "key" in notes:
                    row = offering_new_key(row, self.workspace, self.tree, [ValueType(notes["key"])])
                yield row

    def _editor(self, kind: inspect.Type, nullable: bool, notes: Mapping[str, Any]) -> Editor | None:
        if notes.get("names") == "patrols":
            patrols = self.workspace.document(self.file).get("patrols")
            return choice(patrols if isinstance(patrols, dict) else (), nullable)
        if notes.get("names") in ("zones", "things"):
            return choice(filter(None, ids_of(self.workspace.document(self.file), notes["names"])), nullable)
        if "names" in notes:
            library = self.workspace.project.library
            others = (
                name
                for name in library.names(notes["names"])
                if library.file(notes["names"], name) != self.file
            )
            return choice(others, nullable)
        if "key" in notes:
            return choice(
                (name for name, spec in self.keys.items() if spec.type.name == notes["key"]), nullable
            )
        if isinstance(kind, inspect.FloatType):
            return Editor("number", notes.get("unit", ""), kind.ge, kind.le, nullable)
        if isinstance(kind, inspect.IntType):
            return Editor("whole", "", kind.ge, kind.le, nullable)
        if isinstance(kind, inspect.LiteralType):
            # A value that is spelled both with "-" and with "_" is offered once.
            twins = {str(value).replace("_", "-") for value in kind.values if "_" in str(value)}
            options = tuple((str(value), value) for value in kind.values if value not in twins)
            return Editor("choice", options=(*choice((), nullable).options, *options))
        if isinstance(kind, inspect.VarTupleType | inspect.ListType):
            item = unwrapped(kind.item_type)[0]
            if isinstance(item, inspect.StructType):
                return None  # Each has a form of its own.
            return Editor("words" if isinstance(item, inspect.StrType | inspect.LiteralType) else "json")
        plain: dict[type, Editor] = {
            inspect.BoolType: Editor("flag"),
            inspect.StrType: Editor("text", nullable=nullable),
            inspect.TupleType: Editor("point"),
        }
        return plain.get(type(kind))


def optional_structs(struct: type[msgspec.Struct]) -> dict[str, type[msgspec.Struct]]:
    """The type of each field that holds an object of fields, or nothing."""
    kinds = {name: unwrapped(one.type) for name, one in fields_of(struct).items()}
    return {
        name: kind.cls
        for name, (kind, nullable, _) in kinds.items()
        if nullable and isinstance(kind, inspect.StructType)
    }


def _default_of(one: inspect.Field) -> Any:
    if one.default_factory is not msgspec.NODEFAULT:
        return one.default_factory()
    return None if one.required else one.default


@lru_cache(maxsize=256)  # A project's own structs are made anew whenever its Python is loaded.
def fields_of(struct: type[msgspec.Struct]) -> dict[str, inspect.Field]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {one.name: one for one in info.fields}
