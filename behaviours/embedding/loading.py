"""Reads the trees that a runner runs."""

import os
from collections.abc import Iterable
from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.composites import Composite
from py_trees.decorators import Decorator

from behaviours.assets.library import LooseFiles
from behaviours.assets.problems import BadInput, Report
from behaviours.custom.plain import adapted
from behaviours.engine.attachments import Condition, Service
from behaviours.engine.part import Part
from behaviours.engine.plan import TreePlan
from behaviours.engine.task import Task
from behaviours.nodes.btcpp.placeholders import Placeholder
from behaviours.trees.catalog import catalog_of, worldless_nodes
from behaviours.trees.compiler import compile_tree

_ADVICE = " (a node that needs Skulk's world, or one of your own, needs a class of its name in `nodes`)"


class Tree:
    """A checked tree, which any number of agents can run."""

    def __init__(self, plan: TreePlan, report: Report) -> None:
        self._plan = plan
        self.warnings = report.problems


def load_tree(path: str | os.PathLike[str], nodes: Iterable[type] = ()) -> Tree:
    """Reads a tree file, with its subtrees and blackboard. Raises `BadInput` if it cannot be built.

    Each class in `nodes` is the node type of its name.
    """
    library, report = LooseFiles(Path(path)), Report()
    library.note_on_unknown_types = _ADVICE
    own = catalog_of(map(_node_type, nodes))
    plan = compile_tree(library, Path(path).stem, worldless_nodes() | own, report)
    if plan is None:
        raise BadInput(*report.errors)
    for part in plan.parts.values():
        if part.cls is Placeholder and (name := part.values["stands_for"]) in own:
            message = f'it is a placeholder, and runs as a stub; to run your class, make its type "{name}"'
            report.warn(part.file, part.place, message)
    return Tree(plan, report)


def _node_type(cls: type) -> type[Part]:
    if isinstance(cls, type) and issubclass(cls, Task | Condition | Service):
        return cls
    if (
        isinstance(cls, type)
        and issubclass(cls, Behaviour)
        and not issubclass(cls, Part | Composite | Decorator)
    ):
        return adapted(cls)
    raise TypeError(f"expected the class of a task, condition, service or py_trees behaviour, got {cls!r}")
