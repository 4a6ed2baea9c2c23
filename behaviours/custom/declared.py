"""Node types whose code is in a game, as a project's `declarations` folder holds them. They run as stubs."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from py_trees.common import Status

from behaviours.assets.annotations import labelled, number
from behaviours.assets.fields import read_struct
from behaviours.assets.files import FORMAT, Document
from behaviours.assets.kinds import AssetKind
from behaviours.assets.problems import Report, quoted, unknown
from behaviours.custom.stand_ins import (
    Declaration,
    Signature,
    declarations_of,
    signatures_of,
    stand_in_functions,
    stand_ins,
)
from behaviours.custom.wrapping import saving_subclass
from behaviours.engine.attachments import Condition, Service
from behaviours.engine.clock import frames
from behaviours.engine.declaring import GIVEN, Param, state
from behaviours.engine.part import Part
from behaviours.engine.task import Task
from behaviours.expressions.functions import Function, is_declarable
from behaviours.keys.types import TYPE_NAMES
from behaviours.trace.words import filled
from behaviours.trees.catalog import Catalog


class StubSettings(msgspec.Struct, frozen=True):
    """What one of the game's node types does in Skulk's world, which does not have its code."""

    seconds: Annotated[float, number("How long the task takes.", "s", 0, 1e9), labelled("Takes")] = 1.0
    result: Annotated[
        Literal["success", "failure", "running"],
        Meta(description="How the task ends."),
        labelled("Ends in", choices={"success": "success", "failure": "failure", "running": "never ends"}),
    ] = "success"
    answer: Annotated[bool, Meta(description="What the condition answers."), labelled("Is true")] = True


class DeclarationsFile(msgspec.Struct, frozen=True):
    """The node types of a game. The game writes `nodes`, and leaves the designers' `stubs` as they are."""

    format: float = 1
    nodes: dict[str, Declaration] = {}
    stubs: dict[str, StubSettings] = {}
    functions: dict[str, Signature] = {}


DECLARATIONS = AssetKind(
    "declarations",
    "declaration",
    "puzzle-outline",
    {"format": FORMAT, "nodes": {}},
    lambda _: DeclarationsFile,
    can_be_named=False,
    is_generated=True,
)
GAME_FILE = f"{DECLARATIONS.folder}/game.json"


class _TaskStub(Task):
    stub: StubSettings
    until: int = state(0)

    def initialise(self) -> None:
        self.until = self.mind.frame + frames(self.stub.seconds)
        if observer := self.mind.engine.observer:
            observer.examine(self)

    def update(self) -> Status:
        if self.stub.result == "running":
            return self.sleep()
        if self.mind.frame < self.until:
            return self.sleep(self.until)
        return Status.SUCCESS if self.stub.result == "success" else self.fail("its stub is set to fail")


class _ConditionStub(Condition):
    stub: StubSettings

    def check(self) -> bool:
        return self.stub.answer


class _ServiceStub(Service):
    def run(self) -> None:
        pass


_STUBS: dict[str, type[Part]] = {base.kind: base for base in (_TaskStub, _ConditionStub, _ServiceStub)}


def declarations_document(catalog: Catalog, functions: Mapping[str, Function] = {}) -> Document:
    """A parameter has only the fields that say something."""
    nodes: Document = msgspec.json.decode(msgspec.json.encode(declarations_of(dict(sorted(catalog.items())))))
    usual = msgspec.json.decode(msgspec.json.encode(Param(default="", suggest="")))
    for node in nodes.values():
        node["params"] = [
            {
                name: value
                for name, value in fields.items()
                if name in ("default", "suggest")
                or value != (fields["name"] if name == "attribute" else usual[name])
            }
            for fields in node["params"]
        ]
    signatures = msgspec.json.decode(msgspec.json.encode(signatures_of(functions), order="sorted"))
    return {"format": FORMAT, "nodes": nodes} | ({"functions": signatures} if signatures else {})


def declared_functions(
    documents: Mapping[str, Document], built_in: Mapping[str, Function], for_viewing: bool
) -> dict[str, Function]:
    """As `declared_types`. A function's stub gives none."""
    found: dict[str, Signature] = {}
    for file in sorted(filter(DECLARATIONS.holds, documents)):
        found |= read_declarations(documents[file], file, Report()).functions
    if for_viewing:
        return stand_in_functions(found)
    return {
        name: Function(one.takes, one.gives, one.doc, lambda *_: None, one.needs, is_own=True)
        for name, one in found.items()
        if not one.fits(built_in.get(name))
    }


def declared_types(documents: Mapping[str, Document], built_in: Catalog, for_viewing: bool) -> Catalog:
    """Those that have no error. A built-in type that takes the same parameters runs in place of a stub.

    In a trace of the game itself it was the game's code that ran, so there all are stand-ins.
    """
    found: Catalog = {}
    for file in sorted(filter(DECLARATIONS.holds, documents)):
        read = read_declarations(documents[file], file, Report())
        for name, one in read.nodes.items():
            if for_viewing or not one.fits(built_in.get(name)):
                stub = None if for_viewing else read.stubs.get(name, StubSettings())
                found[name] = _type_of(name, msgspec.json.encode(one), stub)
    return found


def check_declarations(documents: Mapping[str, Document], report: Report) -> None:
    """Two games may declare one name, but a tree can be checked against only one meaning of it."""
    first: dict[tuple[str, str], tuple[str, object]] = {}
    for file in sorted(filter(DECLARATIONS.holds, documents)):
        read = read_declarations(documents[file], file, report)
        meanings: dict[tuple[str, str], object] = {
            **{("nodes", name): _meaning_of(one) for name, one in read.nodes.items()},
            **{("functions", name): (one.takes, one.gives) for name, one in read.functions.items()},
        }
        for place, meaning in meanings.items():
            other, expected = first.setdefault(place, (file, meaning))
            if meaning != expected:
                report.error(file, place, f"{other} declares it differently; make them agree, or remove one")


def _meaning_of(declared: Declaration) -> object:
    params = declared.read_params().values()
    return declared.kind, {
        one.name: (one.role, one.types, one.default, one.minimum, one.maximum) for one in params
    }


def read_declarations(document: Document, file: str, report: Report) -> DeclarationsFile:
    """Without whatever has an error."""
    found = DeclarationsFile()
    for field, struct, entries in (
        ("nodes", Declaration, found.nodes),
        ("stubs", StubSettings, found.stubs),
        ("functions", Signature, found.functions),
    ):
        if not isinstance(given := document.get(field, {}), dict):
            report.error(file, (field,), f"expected an object, got {quoted(given)}")
            continue
        for name, fields in given.items():
            one: Any = read_struct(fields, struct, file, (field, name), report)
            if fault := isinstance(one, Declaration) and _fault_of(name, one):
                report.error(file, (field, name), fault)
            elif isinstance(one, Signature) and not is_declarable(one.takes, one.gives):
                report.error(file, (field, name), "it takes or gives a type that a game's function cannot")
            elif one:
                entries[name] = one
    return found


def _fault_of(name: str, declared: Declaration) -> str:
    if not name.isidentifier():
        return "a type's name is letters, digits and underscores"
    if declared.kind not in _STUBS:
        return unknown("kind", declared.kind, _STUBS)
    try:
        params = {one.name: one for one in msgspec.convert(declared.params, list[Param])}
    except msgspec.ValidationError as error:
        return f"in its params: {error}"
    for param in params.values():
        if not param.name:
            return "one of its params has no name"
        if param.role not in ("value", "key", "condition", "number"):
            return f"the parameter {quoted(param.name)} cannot have the role {param.role}"
        if stray := [other for other in (param.like, *param.only_if) if other and other not in params]:
            return (
                f"the parameter {quoted(param.name)} depends on an {unknown('parameter', stray[0], params)}"
            )
        for kind in (*param.types, *(kind.of for kind in param.types if kind.of)):
            if kind.name not in TYPE_NAMES:
                return f"the parameter {quoted(param.name)} has an {unknown('type', kind.name, TYPE_NAMES)}"
    return ""


@lru_cache(1024)  # A live edit keeps a node's state only if its type stays the same.
def _type_of(name: str, encoded: bytes, stub: StubSettings | None) -> type[Part]:
    declared = msgspec.json.decode(encoded, type=Declaration)
    if stub is None:
        return stand_ins({name: declared})[name]

    def phrase(cls: type[Part], text: dict[str, str]) -> str:
        return filled(declared.label, **text)

    base = _STUBS[declared.kind]
    doc = f"{declared.doc} The game has its code; in Skulk's world it is a stub.".lstrip()
    body = {
        "__doc__": doc,
        "icon": declared.icon,
        "label": declared.label,
        "phrase": classmethod(phrase),
        "stub": stub,
    }
    own = saving_subclass(type(name, (base,), body), GAME_FILE, unshares=False)
    # A file does not choose the attributes that it sets, or it could replace any of the engine's.
    given = {
        name: msgspec.structs.replace(one, attribute=GIVEN + name)
        for name, one in declared.read_params().items()
    }
    own.is_declared = True
    own.params = given | base.params
    return own
