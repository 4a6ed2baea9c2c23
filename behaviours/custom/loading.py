"""Loads the Python in a project's `nodes` folder. This runs its code, so the project must be trusted."""

import importlib
import inspect
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import py_trees
from py_trees.behaviour import Behaviour

from behaviours.assets.problems import Report
from behaviours.assets.reserved_names import FUNCTION_NAMES, NODE_TYPES
from behaviours.custom.definitions import note_definitions
from behaviours.custom.guarding import Fault, guarded
from behaviours.custom.plain import adapted
from behaviours.custom.sources import NODES, Sources, new_package, node_files
from behaviours.custom.unsaved import note_first_values
from behaviours.custom.wrapping import wrapped, wrapped_function
from behaviours.engine.attachments import Condition, Limit, Modifier, Repeater, Scope, Service
from behaviours.engine.part import Part
from behaviours.engine.task import Task
from behaviours.expressions.functions import Function
from behaviours.trees.catalog import Catalog

UNTRUSTED = " (the project's own Python is not loaded until it is trusted: pass --trust, or see File › Trust)"
_OWN_KINDS = (Task, Condition, Service, Modifier, Repeater, Limit, Scope)

Modules = dict[Path, ModuleType]


def load_modules(project: Path, sources: Sources, report: Report) -> Modules:
    """`nodes` is a package, new each time, so its files can import each other with `from . import`."""
    package, folder, modules = new_package(project, sources), project / NODES, {}
    warnings.filterwarnings("ignore", "Ports class tag")  # py_trees objects to a class being loaded twice.
    for path in (project / file for file in node_files(sources)):
        try:
            # Not timed: importing a large library can rightly take seconds.
            name = f"{package}.{path.stem}"
            modules[path] = guarded(folder, path, importlib.import_module, name, timed=False)
        except Fault as fault:
            report.add(fault.problem())
    note_first_values(note_definitions(package))
    return modules


def own_classes(modules: Modules) -> Iterator[tuple[Path, type]]:
    """Those that each file defines, apart from any whose name starts with an underscore."""
    for path, module in modules.items():
        for name, cls in vars(module).items():
            is_own = inspect.isclass(cls) and cls.__module__ == module.__name__ and cls.__name__ == name
            if is_own and not name.startswith("_"):
                yield path, cls


def file_of(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


def functions_in(modules: Modules, report: Report) -> dict[str, Function]:
    """The expression functions that the files declare."""
    found: dict[str, Function] = {}
    for path, module in modules.items():
        for name, one in vars(module).items():
            if not isinstance(one, Function) or one.run.__module__ != module.__name__:
                continue
            if name in found or name in FUNCTION_NAMES:
                message = f"there is a function called {name} already; rename this one"
                report.error(file_of(path), (f"def {name}",), message)
            else:
                found[name] = wrapped_function(one, path.parent, path)
    return found


def nodes_in(modules: Modules, report: Report) -> Catalog:
    found: Catalog = {}
    for path, cls in own_classes(modules):
        if not issubclass(cls, Part | Behaviour):
            continue
        file, name = file_of(path), cls.__name__
        place = (f"class {name}",)
        if missing := getattr(cls, "__abstractmethods__", ()):
            if not cls.__subclasses__():
                report.warn(file, place, f"it is passed over: it has no {min(missing)} method")
        elif issubclass(cls, Part) and not cls.__init__.__module__.startswith("behaviours."):
            report.error(
                file, place, "the engine makes it, so it cannot have __init__; use param(), state() or setup"
            )
        elif name in found or name in NODE_TYPES:
            report.error(file, place, f"there is a node type called {name} already; rename this one")
        elif issubclass(cls, _OWN_KINDS):
            found[name] = wrapped(cls, path.parent, path)
        elif issubclass(cls, py_trees.decorators.Decorator):
            report.warn(
                file, place, "it is passed over: a decorator extends Modifier, Repeater, Limit or Scope"
            )
        elif issubclass(cls, Part | py_trees.composites.Composite):
            report.warn(file, place, "it is passed over: a project can add tasks, decorators and services")
        else:
            try:
                found[name] = wrapped(adapted(cls), path.parent, path)
            except (TypeError, NameError) as error:
                report.warn(file, place, f"it is passed over: {error}")
    return found
