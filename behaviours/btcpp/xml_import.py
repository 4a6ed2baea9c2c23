"""Turns BehaviorTree.CPP and Groot files into trees."""

import re
from collections.abc import Collection
from itertools import count
from pathlib import Path

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput, Problem, Report, quoted
from behaviours.btcpp.imported import Imported
from behaviours.btcpp.key_finding import KeyFinder
from behaviours.btcpp.node_import import NodeReader, Shared
from behaviours.btcpp.outlines import XmlOutline, XmlOutlines
from behaviours.btcpp.sources import Sources

_MOST_TREES = 2_000
_LONGEST_NAME = 120  # In bytes.
_ROUTINE = re.compile(r"\S+ became a placeholder that [^:]+")
_NOT_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def import_xml(path: Path, taken: Collection[str] = ()) -> Imported:
    """Reads an .xml or .btproj file. No tree gets a name in `taken`. Raises `BadInput`."""
    report = Report()
    sources = Sources(path, report)
    if not sources.trees:
        cause = (
            "it has only node models, and no <BehaviorTree>" if sources.models else "it has no <BehaviorTree>"
        )
        unread = (Problem(note.file, note.place, note.message) for note in report.problems)
        raise BadInput(Problem(str(path), (), cause), *unread)
    if len(sources.trees) > _MOST_TREES:
        raise BadInput(Problem(str(path), (), f"it is past the limit of {_MOST_TREES:,} trees"))
    outlines = XmlOutlines(sources, report)
    main = _main_of(outlines, sources, path, report)
    names = _asset_names([main, *(tree for tree in outlines.all if tree is not main)], taken)
    ids = {name: tree.source.id for tree, name in names.items()}
    shared = Shared(report, KeyFinder(outlines.in_order, sources.models), sources.models, names)
    documents: dict[XmlOutline, Document] = {}
    for tree in outlines.in_order:
        reader, source = NodeReader(tree, shared, ids.__getitem__), tree.source
        origin: Document = {"source": names[main], "index": outlines.all.index(tree), "name": names[tree]}
        origin |= {"format": source.format, "tree": source.decorated_node.as_data()}
        origin |= {"was_empty": True} if source.root is None else {}
        if tree is main:
            origin |= {"layout": sources.layout.as_data(), "includes": sources.includes}
        documents[tree] = {
            "format": FORMAT,
            "keys": reader.declarations,
            "root": reader.root(),
            "xml": origin,
        }
        _note_shape(tree, names[tree], report)
    _sum_up(shared, str(path))
    notes = sorted(
        report.problems,
        key=lambda note: (_is_routine(note), note.file != str(path), note.file, _line_of(note)),
    )
    return Imported({f"trees/{name}.json": documents[tree] for tree, name in names.items()}, notes)


def _main_of(outlines: XmlOutlines, sources: Sources, path: Path, report: Report) -> XmlOutline:
    named = sources.layout.attributes.get("main_tree_to_execute", "")
    if named in outlines.by_id:
        return outlines.by_id[named]
    main = min(
        outlines.all,
        key=lambda tree: (
            tree.source.is_included,
            tree.is_called,
            tree.source.id.casefold() not in (path.stem.casefold(), "maintree", "main", "behaviortree"),
            -tree.size,
        ),
    )
    if named:
        message = (
            f"main_tree_to_execute is {quoted(named)}, which is missing, so {main.source.id} is the main tree"
        )
        report.warn(str(path), (f"line {sources.layout.line}",), message)
    return main


def _asset_names(trees: list[XmlOutline], taken: Collection[str]) -> dict[XmlOutline, str]:
    """Names that differ, and can be files, on every system."""
    used, names = {name.casefold() for name in taken}, {}
    for tree in trees:
        stem = re.sub(r"[^\w-]+", "_", composed(tree.source.id or Path(tree.source.file).stem))
        stem = stem.encode()[:_LONGEST_NAME].decode(errors="ignore")
        if _NOT_ON_WINDOWS.fullmatch(stem):
            stem += "_tree"
        options = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        names[tree] = next(name for name in options if name.casefold() not in used)
        used.add(names[tree].casefold())
    return names


def _note_shape(tree: XmlOutline, name: str, report: Report) -> None:
    source = tree.source
    place = (f"line {source.element.line}",)
    if source.id and name != source.id:
        report.warn(source.file, place, f"the tree {quoted(source.id)} is called {name} here")
    if source.root is None:
        report.warn(source.file, place, f"the tree {name} is empty")
    elif any(
        extra.tag != "Root" for extra in source.decorated_node.walk() if extra is not source.decorated_node
    ):
        report.warn(source.file, place, f"only the first node of {name} runs; the others are kept for export")


def _sum_up(shared: Shared, file: str) -> None:
    report, finder = shared.report, shared.finder
    for note, uses in shared.repeated.items():
        first, line = uses[0]
        times = f" ({len(uses)} uses)" if len(uses) > 1 else ""
        report.warn(first, (f"line {line}",), note + times)
    if finder.inputs:
        names = ", ".join(finder.inputs)
        report.warn(
            file, (), f"nothing that runs here sets these keys, so they stay 0, false or empty: {names}"
        )
    if finder.constants:
        names = ", ".join(finder.constants)
        report.warn(file, (), f"these look like the program's constants, and got made-up values: {names}")


def _is_routine(note: Problem) -> bool:
    """The program's own nodes are many, and would bury what was lost."""
    return _ROUTINE.fullmatch(note.message) is not None


def _line_of(note: Problem) -> int:
    return int(note.where.removeprefix("line ") or 0)
