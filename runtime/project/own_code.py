"""A project's own Python, and what it adds to Skulk."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from behaviours.assets.problems import Problem, Report
from behaviours.custom.loading import (
    UNTRUSTED,
    Modules,
    file_of,
    functions_in,
    load_modules,
    nodes_in,
    own_classes,
)
from behaviours.engine.declaring import Param, StateField
from behaviours.engine.part import Part
from behaviours.expressions.functions import FUNCTIONS, Function
from behaviours.trace.kinds import EventKind
from behaviours.trees.catalog import Catalog, body_nodes, catalog_of, discover, worldless_nodes
from runtime.plugins.discovery import classes_of, modules_named
from runtime.plugins.sections import Section


@cache
def built_in_nodes() -> Catalog:
    return (
        worldless_nodes() | body_nodes() | discover("runtime.nodes") | catalog_of(classes_of("nodes", Part))
    )


@cache
def built_in_functions() -> dict[str, Function]:
    found = (value for module in modules_named("functions") for value in vars(module).values())
    return FUNCTIONS | {one.run.__name__: one for one in found if isinstance(one, Function)}


class OwnCode(NamedTuple):
    """What came of the project's `nodes` folder."""

    nodes: Catalog
    problems: tuple[Problem, ...]
    awaits_trust: bool
    sources: Mapping[str, bytes] = {}  # Its Python as it was read. A recording's has its data files too.
    folder: Path | None = None  # The project that it was read from.
    classes: tuple[type, ...] = ()  # The others that it defines, such as senses and overlays.
    functions: Mapping[str, Function] = {}
    events: tuple[EventKind, ...] = ()
    why_not_run: str = ""  # A recording's may have only stand-ins, which can be shown and never run.
    is_of_another_program: bool = False  # Then so are the types that its project declares.

    @property
    def why_not_loaded(self) -> str:
        """What follows the error for a type that is unknown, and may be one of these."""
        if self.awaits_trust:
            return UNTRUSTED
        return (
            " (the project's own Python has an error, so mend that first)"
            if Report(self.problems).errors
            else ""
        )

    @property
    def is_loaded(self) -> bool:
        return bool(self.sources) and not self.awaits_trust


def loaded(code: OwnCode, folder: Path) -> OwnCode:
    """Runs the Python as it was read, so what was agreed to is what runs, whatever is on disk by now."""
    report = Report(code.problems)
    modules = load_modules(folder, code.sources, report) if code.sources else {}
    nodes = nodes_in(modules, report)
    functions = functions_in(modules, report)
    classes = tuple(_extensions_in(modules, report))
    events = tuple(cls.event_kind for cls in classes if issubclass(cls, Section))
    return OwnCode(nodes, tuple(report.problems), False, code.sources, folder, classes, functions, events)


def _extensions_in(modules: Modules, report: Report) -> list[type]:
    """The classes that extend one of `runtime`'s, and can be used."""
    found: dict[str, type] = {}
    for path, cls in own_classes(modules):
        if issubclass(cls, Part) or not any(base.__module__.startswith("runtime.") for base in cls.__mro__):
            continue
        name = cls.__name__
        if fault := f"there is a class called {name} already" if name in found else _fault_of(cls):
            report.error(file_of(path), (f"class {name}",), fault)
        else:
            found[name] = cls
    return list(found.values())


def _fault_of(cls: type) -> str:
    """A base class can say what is wrong with a subclass, in its class method `load_fault`."""
    if issubclass(cls, msgspec.Struct):
        try:
            fields = msgspec.structs.fields(cls)
            msgspec.json.schema(cls)
        except (NameError, TypeError) as error:
            return f"its fields must be plain data: {error}"
        if wrong := [field.name for field in fields if isinstance(field.default, Param | StateField)]:
            return f"{wrong[0]} must have a plain default here, and not param() or state()"
    return cls.load_fault() if hasattr(cls, "load_fault") else ""
