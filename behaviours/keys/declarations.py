"""What trees and blackboards declare about keys, apart from any live value."""

from collections.abc import Mapping
from typing import Any

import msgspec

from behaviours.assets.blackboards import BlackboardFile, KeyFields, Scope
from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.library import Library
from behaviours.assets.problems import Place, Report, quoted
from behaviours.engine.clock import frames
from behaviours.keys.types import ValueType


class KeySpec(msgspec.Struct, frozen=True):
    """A declared key. Its label is its name, after the subtree's address if it is private to one."""

    label: str
    type: ValueType
    default: Any
    scope: Scope = "agent"
    # For a trigger, the frames that a firing waits to be used. Its `type` is then that of what it carries.
    expires: int | None = None
    has_default: bool = False

    @property
    def is_trigger(self) -> bool:
        return self.expires is not None

    @property
    def is_hidden(self) -> bool:
        """Made by a node for its own use; a tree cannot name it."""
        return self.type.name == "any"

    @property
    def is_declared(self) -> bool:
        return not self.is_hidden and not self.read_only

    @property
    def identity(self) -> str:
        return f"{self.scope}/{self.label}"

    def subject(self, team: str) -> str:
        """What events call the key. A shared one's starts with "/", and says who shares it."""
        if self.scope == "agent":
            return self.label
        return f"/world/{self.name}" if self.scope == "world" else f"/team/{team}/{self.name}"

    @property
    def kind(self) -> tuple[ValueType, bool]:
        """What two declarations of one key must agree on."""
        return self.type, self.is_trigger

    @property
    def name(self) -> str:
        return self.label.rpartition("/")[2]

    @property
    def read_only(self) -> bool:
        return self.label in OWN_KEYS


OWN_KEYS = {
    label: KeySpec(label, ValueType(kind), ValueType(kind).start)
    for label, kind in {
        "self": "actor",
        "self.team": "string",
        "self.home": "point",
        "self.home_facing": "float",
        "self.health": "float",
        "self.max_health": "float",
        "self.ammo": "int",
        "self.weapon": "asset",
    }.items()
}


def hidden_key(purpose: str, group: str, scope: Scope, start: Any) -> KeySpec:
    """Where nodes of one group keep what they share. Being a key, it wakes them and is saved."""
    return KeySpec(f"{purpose}@{scope}@{group.replace('/', '@')}", ValueType("any"), start, scope)


def declare(keys: dict[str, KeySpec], entries: Mapping[str, KeyFields], file: str, report: Report) -> None:
    """Adds a file's keys to those that it inherits. It may give an inherited key a new default."""
    for name, fields in entries.items():
        place = ("keys", name)
        if fault := name_fault(name):
            report.error(file, place, fault)
        elif spec := _key_spec(name, fields, file, place, report):
            old = keys.get(name, spec)
            if (old.kind, old.scope) != (spec.kind, spec.scope):
                message = f"{quoted(name)} is inherited as {describe(old)} and cannot become {describe(spec)}"
                report.error(file, place, message)
            elif old is spec or fields.default is not msgspec.UNSET:
                keys[name] = spec


def name_fault(name: str) -> str:
    if not name.strip() or set(name) & set("/@`\n") or name.partition(".")[0] == "self":
        return 'a key\'s name cannot be empty, hold / @ or `, or start with "self."'
    return ""


def describe(spec: KeySpec) -> str:
    choices = f" ({', '.join(spec.type.values)})" if spec.type.values else ""
    return f"{'a trigger of ' if spec.is_trigger else ''}{spec.type}{choices} with {spec.scope} scope"


def blackboard_keys(
    library: Library, name: str, file: str, place: Place, report: Report, sources: dict[str, Document]
) -> dict[str, KeySpec]:
    """The keys of a blackboard and of those it extends. Notes each document read in `sources`."""
    boards = dict(library.lineage("blackboards", name, file, place, report))

    def read() -> tuple[dict[str, KeySpec], Report]:
        keys, found = dict[str, KeySpec](), Report()
        for own_file, document in boards.items():
            if board := read_struct(document, BlackboardFile, own_file, (), found):
                declare(keys, board.keys, own_file, found)
        return keys, found

    keys, found = library.once((blackboard_keys, *boards), read)  # Any number of trees may share it.
    sources |= boards
    report.add(*found.problems)
    return dict(keys)


def key_type(fields: KeyFields) -> ValueType:
    """Raises `ValueError` if the declaration is incomplete."""
    if fields.type == "list":
        item = fields.of
    elif fields.type == "trigger":
        item = fields.of or "bool"
    else:
        item = fields.type
    if item is None:
        raise ValueError('a list needs "of", the type of its items')
    if item == "enum" and (not fields.values or len(set(fields.values)) < len(fields.values)):
        raise ValueError('an enum needs "values", a list of different names')
    kind = ValueType(item, fields.values if item == "enum" else ())
    return ValueType("list", of=kind) if fields.type == "list" else kind


def _key_spec(name: str, fields: KeyFields, file: str, place: Place, report: Report) -> KeySpec | None:
    try:
        kind = key_type(fields)
    except ValueError as error:
        report.error(file, place, str(error))
        return None
    default = kind.start
    try:
        if fields.default is not msgspec.UNSET:
            default = kind.coerce(fields.default)
    except ValueError as error:
        report.error(file, (*place, "default"), str(error))
    # At least a frame, so that a firing after an agent's turn still reaches it.
    expires = max(1, frames(fields.expires)) if fields.type == "trigger" else None
    return KeySpec(name, kind, default, fields.scope, expires, fields.default is not msgspec.UNSET)
