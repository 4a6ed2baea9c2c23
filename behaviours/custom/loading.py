"""Finds the node types in a project's `nodes` folder. This runs its code, so the project must be trusted."""

import importlib
import inspect
import warnings
from pathlib import Path
from types import ModuleType

import py_trees
from py_trees.behaviour import Behaviour

from behaviours.assets.problems import Report
from behaviours.custom.guarding import Fault, guarded
from behaviours.custom.plain import adapted
from behaviours.custom.sources import NODES, Sources, new_package, node_files
from behaviours.custom.wrapping import wrapped
from behaviours.engine.attachments import Condition, Service
from behaviours.engine.part import Part
from behaviours.engine.task import Task
from behaviours.trees.catalog import Catalog, gives_way

UNTRUSTED = " (the project's own nodes are not loaded until it is trusted: pass --trust, or see File › Trust)"


def load_nodes(project: Path, sources: Sources, known: Catalog, report: Report) -> Catalog:
    """`nodes` is a package, new each time, so its files can import each other with `from . import`."""
    package, folder = new_package(project, sources), project / NODES
    found: Catalog = {}
    warnings.filterwarnings("ignore", "Ports class tag")  # py_trees objects to a class being loaded twice.
    for path in (project / file for file in node_files(sources)):
        try:
            # Not timed: importing a large library can rightly take seconds.
            module = guarded(folder, path, importlib.import_module, f"{package}.{path.stem}", timed=False)
        except Fault as fault:
            report.add(fault.problem())
        else:
            _collect(module, path, known, found, report)
    return found


def _collect(module: ModuleType, path: Path, known: Catalog, found: Catalog, report: Report) -> None:
    file = f"{path.parent.name}/{path.name}"
    for name, cls in vars(module).items():
        is_own = inspect.isclass(cls) and cls.__module__ == module.__name__ and cls.__name__ == name
        if not is_own or not issubclass(cls, Part | Behaviour) or name.startswith("_"):
            continue
        place = (f"class {name}",)
        if inspect.isabstract(cls):
            if not cls.__subclasses__():
                report.warn(
                    file, place, f"it is passed over: it has no {min(cls.__abstractmethods__)} method"
                )
        elif issubclass(cls, Part) and not cls.__init__.__module__.startswith("behaviours."):
            report.error(
                file, place, "the engine makes it, so it cannot have __init__; use param(), state() or setup"
            )
        elif name in found or (name in known and not gives_way(name)):
            report.error(file, place, f"there is a node type called {name} already; rename this one")
        elif issubclass(cls, Task | Condition | Service):
            found[name] = wrapped(cls, path.parent, path)
        elif issubclass(cls, Part | py_trees.composites.Composite | py_trees.decorators.Decorator):
            report.warn(file, place, "it is passed over: a project can add tasks, conditions and services")
        else:
            try:
                found[name] = wrapped(adapted(cls), path.parent, path)
            except (TypeError, NameError) as error:
                report.warn(file, place, f"it is passed over: {error}")
