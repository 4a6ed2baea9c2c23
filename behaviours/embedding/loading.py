"""Reads the trees that a runner runs."""

import copy
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.composites import Composite
from py_trees.decorators import Decorator

from behaviours.assets.clashes import settled
from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE
from behaviours.assets.library import identity
from behaviours.assets.loose_files import LooseFiles
from behaviours.assets.problems import BadInput, Report
from behaviours.embedding.own_nodes import guarded_type
from behaviours.engine.attachments import Condition, Service
from behaviours.engine.part import Part
from behaviours.engine.plan import TreePlan
from behaviours.engine.task import Task
from behaviours.expressions.functions import Function
from behaviours.nodes.btcpp.placeholders import Placeholder
from behaviours.nodes.composites.run_subtree import RunSubtree
from behaviours.trees.calls import body_calls
from behaviours.trees.catalog import Catalog, catalog_of, worldless_nodes
from behaviours.trees.compiler import compile_tree

_ADVICE = " (give `nodes` a class of that name; or, for a node that moves or senses, use `load_project`)"
_NEEDS_BODIES = "asks about bodies, which a lone tree has none of; use `load_project`, with your game"


class Tree:
    """A checked tree, which any number of agents can run.

    A runner records and edits it through `documents`, `paths`, `nodes`, `fields` and `rebuilt`.
    """

    def __init__(self, plan: TreePlan, report: Report) -> None:
        self._plan = plan
        self.warnings = report.problems
        self.documents: dict[str, Document] = {}  # All that it was made from, by a project's names for files.
        self.paths: dict[str, Path] = {}  # Where each of those is on disk.
        self.nodes: Catalog = {}  # The game's own types,
        self.functions: Mapping[str, Function] = {}  # and its functions.
        self.fields: Document = {"tree": plan.name}  # Those of an agent that runs it, as a level would give.
        self._suffix = ""  # What `renamed` has put after its files' names.

    def rebuilt(self, documents: Mapping[str, Document | None]) -> "Tree":
        """With these in place of its files; None is one that has been deleted. Raises `BadInput`."""
        return _compiled(self._path, self.nodes, documents, self._suffix)

    def moved(self, file: str) -> tuple[str, Path] | None:
        """The new name and path of one of its files that is no longer where it was."""
        (kind, name), files = identity(file), LooseFiles(self._path)
        path = files.find(kind, name.removesuffix(self._suffix))
        return (f"{files.folder_in_project(kind, path)}/{name}.json", path) if path else None

    @property
    def _path(self) -> Path:
        return next(
            path for file, path in self.paths.items() if identity(file) == (TREE.folder, self._plan.name)
        )

    def renamed(self, suffix: str) -> "Tree":
        """The same tree, with that after the name of each of its files."""
        given = {
            f"{file.removesuffix('.json')}{suffix}.json": _suffixed(one, suffix)
            for file, one in self.documents.items()
        }
        return _compiled(self._path, self.nodes, given, suffix)

    def as_named(self, document: Document) -> Document:
        """One of its files as it is on disk, with the names that this tree knows the others by."""
        return _suffixed(document, self._suffix)


def _suffixed(document: Document, suffix: str) -> Document:
    if not suffix:
        return document
    document = copy.deepcopy(document)
    naming, waiting = [(document, "blackboard"), (document, "extends")], [document.get("root")]
    while waiting:
        if isinstance(node := waiting.pop(), dict):
            if node.get("type") == RunSubtree.__name__ and isinstance(node.get("params"), dict):
                naming.append((node["params"], "tree"))
            waiting += children if isinstance(children := node.get("children"), list) else ()
    for fields, name in naming:
        if isinstance(fields.get(name), str):
            fields[name] += suffix
    return document


class _TreeFiles(LooseFiles):
    """The files round a tree, some of which are given. It notes those that are read."""

    def __init__(self, tree: Path, given: Mapping[str, Document | None], suffix: str) -> None:
        super().__init__(tree)
        self._suffix = suffix
        # An asset that has been moved is given twice, and is None where it was.
        in_order = sorted(given.items(), key=lambda pair: pair[1] is not None)
        self._given = {identity(file): (file, document) for file, document in in_order}
        self.used: dict[str, tuple[Path, Document]] = {}

    def file(self, kind: str, name: str) -> str:
        return super().file(kind, name.removesuffix(self._suffix))

    def document(self, kind: str, name: str) -> Document | None:
        path = Path(self.file(kind, name)).absolute()
        if (kind, name) in self._given:
            file, found = self._given[kind, name]
            path = path if path.exists() else self.find(kind, name.removesuffix(self._suffix)) or path
        else:
            file = f"{self.folder_in_project(kind, path)}/{name}.json"
            found = super().document(kind, name.removesuffix(self._suffix))
            found = found and _suffixed(found, self._suffix)
        if found is not None:
            settled(found, self.file(kind, name))
            self.used[file] = path, found
        return found


def load_tree(path: str | os.PathLike[str], nodes: Iterable[type] = ()) -> Tree:
    """Reads a tree file, with its subtrees and blackboard. Raises `BadInput` if it cannot be built.

    Each class in `nodes` is the node type of its name.
    """
    return _compiled(Path(path).absolute(), own_catalog(nodes), {})


def own_catalog(nodes: Iterable[type]) -> Catalog:
    """The game's classes as node types, whose exceptions are caught and whose attributes are saved."""
    return catalog_of(map(_node_type, nodes))


def _compiled(path: Path, own: Catalog, given: Mapping[str, Document | None], suffix: str = "") -> Tree:
    library, report = _TreeFiles(path, given, suffix), Report()
    library.note_on_unknown_types = _ADVICE
    plan = compile_tree(library, path.stem + suffix, worldless_nodes() | own, report)
    for part, parameter, name in body_calls(plan) if plan else ():
        report.error(part.file, (*part.place, "params", parameter), f"{name}() {_NEEDS_BODIES}")
    if plan is None or report.errors:
        raise BadInput(*report.errors)
    for part in plan.parts.values():
        if part.cls is Placeholder and (name := part.values["stands_for"]) in own:
            message = f'it is a placeholder, and runs as a stub; to run your class, make its type "{name}"'
            report.warn(part.file, part.place, message)
    tree = Tree(plan, report)
    tree.nodes, tree._suffix = own, suffix
    for file, (there, document) in library.used.items():
        tree.paths[file], tree.documents[file] = there, document
    return tree


def _node_type(cls: Any) -> type[Part]:
    line = getattr(cls, "__mro__", ())
    is_plain = Behaviour in line and {Part, Composite, Decorator}.isdisjoint(line)
    if not is_plain and {Task, Condition, Service}.isdisjoint(line):
        raise TypeError(
            f"expected the class of a task, condition, service or py_trees behaviour, got {cls!r}"
        )
    return guarded_type(cls)
