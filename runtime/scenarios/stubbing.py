"""Swaps tasks for stubs, by editing their trees before a run."""

import copy
from collections.abc import Sequence

from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.problems import Report, unknown
from behaviours.trees.catalog import part_title
from behaviours.trees.document import part_ids, walk
from runtime.project.project import Project
from runtime.scenarios.document import StubFields

_KEPT = ("id", "disabled", "decorators", "services", "position")


def swappable(project: Project, tree: Document) -> dict[str, Document]:
    """By id: the tasks and subtrees that are connected to the root."""
    ids = part_ids(tree)
    return {
        ids[place]: part
        for place, part in walk(tree)
        if place[0] == "root" and (len(place) == 1 or place[-2] == "children") and _is_leaf(project, part)
    }


def stubbed(
    project: Project, stubs: Sequence[object], file: str, report: Report
) -> tuple[Project, frozenset[tuple[str, str]]]:
    """The project with the stubs in it, and the file and id of each node that was swapped."""
    trees: dict[str, Document] = {}
    swapped = set()
    for index, raw in enumerate(stubs):
        place = ("stubs", index)
        stub = read_struct(raw, StubFields, file, place, report)
        tree = project.library.follow("trees", stub.tree, file, (*place, "tree"), report) if stub else None
        if stub is None or tree is None:
            continue
        own = project.library.file("trees", stub.tree)
        trees[own] = copy.deepcopy(trees.get(own, tree))  # A document that has been read is never changed.
        if stub.node not in (known := swappable(project, tree)):
            report.error(file, (*place, "node"), unknown(f"task of {stub.tree}", stub.node, known))
            continue
        at = next(at for at, name in part_ids(tree).items() if name == stub.node)
        part = dict(walk(trees[own]))[at]
        kept = {name: part[name] for name in _KEPT if name in part} | {
            "name": part_title(part, project.catalog)
        }
        part.clear()
        part |= {"type": "Stub", "params": {"seconds": stub.seconds, "results": [stub.result]}, **kept}
        swapped.add((own, stub.node))
    return project.edited(trees) if trees else project, frozenset(swapped)


def _is_leaf(project: Project, part: Document) -> bool:
    cls = project.catalog.get(str(part.get("type")))
    return cls is None or cls.kind == "task" or part.get("type") == "RunSubtree"
