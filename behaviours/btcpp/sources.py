"""Reads a BehaviorTree.CPP file and those that it includes."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from behaviours.assets import limits
from behaviours.assets.files import read_bytes
from behaviours.assets.problems import BadInput, Problem, Report, quoted
from behaviours.btcpp.markup import Element, MarkupReader
from behaviours.btcpp.vocabulary import BUILT_INS, HOOKS, id_of

MODELS = "TreeNodesModel"
_MOST_FILES = 1_000
_SIGNS_OF_4 = (*HOOKS, "_autoremap", "success_count", "failure_count")


@dataclass(eq=False)
class Source:
    """One <BehaviorTree>."""

    element: Element
    file: str
    format: int
    is_included: bool
    # The same tree without its first node. An old Groot file has a <Root> round that node.
    decorated_node: Element = field(init=False)
    root: Element | None = field(init=False)

    def __post_init__(self) -> None:
        holder = self.decorated_node = replace(self.element, children=[*self.element.children])
        if holder.children and holder.children[0].tag == "Root":
            holder.children[0] = holder = replace(holder.children[0], children=[*holder.children[0].children])
        self.root = holder.children.pop(0) if holder.children else None

    @property
    def id(self) -> str:
        return self.element.attributes.get("ID", "")


class Sources:
    """The trees and node models of a BehaviorTree.CPP file and of those that it includes.

    Raises `BadInput` if the first file cannot be read. Trouble with an include is only reported.
    """

    def __init__(self, path: Path, report: Report) -> None:
        self._report = report
        self._seen = {path.resolve()}
        self._pieces = self._bytes = 0
        self._model: Element | None = None
        self.trees: list[Source] = []
        self.models: dict[str, Element] = {}
        self.includes: list[str] = []
        root = self._root_of(path)
        self.format = self._format_of(root, path, None)
        # The file with its includes written out, and with each tree's number in place of the tree.
        self.layout = replace(root, children=[])
        self.layout.closing = self._take(root, path, self.format, 0)

    def _root_of(self, path: Path) -> Element:
        file = str(path)
        data = read_bytes(path, file)
        self._bytes += len(data)
        if self._bytes > limits.FILE_BYTES:
            limit = f"{limits.FILE_BYTES >> 20} MB"
            raise BadInput(Problem(file, (), f"the files together are larger than the limit of {limit}"))
        if b"\0" in data:
            raise BadInput(Problem(file, (), "the text is not UTF-8; save the file as UTF-8"))
        text = data.decode("utf-8-sig", "replace")
        reader = MarkupReader(text, file, self._pieces)
        whole = reader.read()
        self._pieces = reader.pieces
        if not whole.children or whole.children[0].tag != "root":
            found = f"<{whole.children[0].tag}>" if whole.children else "no tag"
            raise BadInput(
                Problem(file, (), f"a BehaviorTree.CPP file starts with <root>, but this has {found}")
            )
        if "\ufffd" in text:
            line = text.count("\n", 0, text.index("\ufffd")) + 1
            self._warn(file, line, "some characters are not UTF-8, and were lost; save the file as UTF-8")
        if reader.declares:
            self._report.warn(file, (), "its DOCTYPE is left out, and entities that it declares stay as text")
        root, *others = whole.children
        for other in others:
            self._warn(file, other.line, f"<{other.tag}> is outside <root>, and is left out")
        root.closing += whole.closing
        return root

    def _format_of(self, root: Element, path: Path, outer: int | None) -> int:
        stated = root.attributes.get("BTCPP_format", "").strip()
        if stated in ("3", "4"):
            return int(stated)
        if stated:
            self._warn(str(path), root.line, f"format {quoted(stated)} is not known, and is read as 4")
            return 4
        nodes = (node for tree in root.children if tree.tag == "BehaviorTree" for node in tree.walk())
        return outer or (4 if any(map(_needs_4, nodes)) else 3)

    def _take(self, root: Element, path: Path, format: int, depth: int) -> list[str]:
        """Adds a file's content to the layout. Returns the comments that no element follows."""
        comments = [*root.before] if depth else []
        for child in root.children:
            comments += child.before
            if child.tag == "include" and (rest := self._include(child, path, format, depth)) is not None:
                comments += rest
                continue
            item = replace(child, before=comments)
            if child.tag == "BehaviorTree":
                item = Element(child.tag, {"index": str(len(self.trees))}, before=comments)
                self.trees.append(Source(replace(child, before=[]), str(path), format, depth > 0))
            elif child.tag == MODELS and not self._add_models(item):
                continue
            elif child.tag not in (MODELS, "include"):
                self._warn(str(path), child.line, f"<{child.tag}> means nothing here; it is kept for export")
            self.layout.children.append(item)
            comments = []
        return comments + root.closing

    def _add_models(self, models: Element) -> bool:
        """A file can have only one list of models. Returns whether this is it."""
        new = [model for model in models.children if model.attributes.get("ID", "") not in self.models]
        self.models |= {model.attributes.get("ID", ""): model for model in new}
        if self._model is None:
            self._model = models
        else:
            self._model.children = self._model.children + new
        return self._model is models

    def _include(self, include: Element, path: Path, format: int, depth: int) -> list[str] | None:
        """None if it cannot be followed."""
        named = include.attributes.get("path", "")
        inner = path.parent / named.replace("\\", "/")
        try:
            if package := include.attributes.get("ros_pkg"):
                raise BadInput(Problem("", (), f"it is in the ROS package {quoted(package)} (ros_pkg)"))
            if inner.resolve() in self._seen:
                return []
            root = self._root_of(inner)
        except (BadInput, OSError, RuntimeError) as error:
            cause = _cause_of(error)
            self._warn(str(path), include.line, f"the include {named} is kept, but not read: {cause}")
            return None
        self._seen.add(inner.resolve())
        if depth == limits.TREE_LEVELS or len(self._seen) > _MOST_FILES:
            limit = f"{_MOST_FILES:,} files, or {limits.TREE_LEVELS} within one another"
            raise BadInput(Problem(str(path), (), f"the includes are past the limit of {limit}"))
        self.includes.append(named)
        return self._take(root, inner, self._format_of(root, inner, format), depth + 1)

    def _warn(self, file: str, line: int, message: str) -> None:
        self._report.warn(file, (f"line {line}",), message)


def _cause_of(error: Exception) -> str:
    if not isinstance(error, BadInput):
        return "its path cannot be followed"
    return ": ".join(filter(None, (error.problems[0].where, error.problems[0].message)))


def _needs_4(node: Element) -> bool:
    built_in = BUILT_INS.get(id_of(node))
    is_new = built_in is not None and built_in.formats == (4,) and node.tag != "Action"
    return is_new or any(name in node.attributes for name in _SIGNS_OF_4)
