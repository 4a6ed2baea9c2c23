"""Works out what each element of a file stands for, and how its trees call one another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from behaviours.assets import limits
from behaviours.assets.problems import BadInput, Problem, Report, quoted
from behaviours.btcpp.markup import Element
from behaviours.btcpp.port_values import pointed_at
from behaviours.btcpp.sources import Source, Sources
from behaviours.btcpp.vocabulary import BUILT_INS, GLOBAL, SHARING, SUBTREES, id_of, ports_of
from behaviours.keys.declarations import name_fault


class Call(NamedTuple):
    """One use of a subtree. Keys are named as the file names them."""

    tree: "XmlOutline"
    pointers: dict[str, str]
    constants: dict[str, str]
    sharing: str  # Which of SHARING is on, if any.


@dataclass(eq=False)
class XmlOutline:
    """The structure of one tree in an XML file: the subtrees that it calls, its size and its depth."""

    source: Source
    calls: dict[int, Call] = field(default_factory=dict)  # By the id() of the element.
    unmet: dict[int, str] = field(default_factory=dict)  # Why a subtree's use cannot be run.
    is_called: bool = False
    size: int = 0  # With subtrees expanded.
    depth: int = 0

    def key_name(self, name: str) -> str:
        """A key's name here."""
        if name.startswith("@") and name != "@":
            return GLOBAL * self.is_called + self.key_name(name.lstrip("@") or "@")
        name = "".join("_" if letter in "/@`\n" else letter for letter in name)
        return f"my_{name}" if name_fault(name) or name.startswith(GLOBAL) else name

    def nodes(self) -> Iterator[tuple[Element, int]]:
        """Each with its depth, in reading order. What a subtree's use holds is no node."""
        waiting = [(self.source.root, 1)] if self.source.root else []
        while waiting:
            yield (found := waiting.pop())
            element, depth = found
            if element.tag not in SUBTREES:
                waiting += ((child, depth + 1) for child in reversed(element.children))


class XmlOutlines:
    """The outlines of all the trees of an import.

    `in_order` has each tree after those that it calls. Raises `BadInput` past the limits.
    """

    def __init__(self, sources: Sources, report: Report) -> None:
        self._models = sources.models
        self.all = [XmlOutline(source) for source in sources.trees]
        self.by_id: dict[str, XmlOutline] = {}
        self.in_order: list[XmlOutline] = []
        # BehaviorTree.CPP reads a file's includes before its own trees, and the last of a name prevails.
        for tree in sorted(self.all, key=lambda tree: not tree.source.is_included):
            if (old := self.by_id.get(tree.source.id)) and tree.source.id:
                message = f"another tree is called {quoted(old.source.id)} too, and is used in its place"
                report.warn(old.source.file, (f"line {old.source.element.line}",), message)
            self.by_id[tree.source.id] = tree
        self.by_id.pop("", None)
        main = self.by_id.get(sources.layout.attributes.get("main_tree_to_execute", ""))
        for tree in [main, *self.all] if main else self.all:
            self._visit(tree, ())

    def _visit(self, tree: XmlOutline, callers: tuple[XmlOutline, ...]) -> None:
        if tree.size:
            return
        if len(callers) == limits.TREE_LEVELS:
            raise _too_large(callers[0], f"{limits.TREE_LEVELS} levels")
        size = 0
        for element, depth in tree.nodes():
            size += 1
            if self._is_subtree(element, tree):
                called = self.by_id.get(id_of(element))
                if called is None:
                    tree.unmet[id(element)] = "no file that was read has that tree"
                elif called is tree or called in callers:
                    tree.unmet[id(element)] = "it would include itself"
                else:
                    self._visit(called, (*callers, tree))
                    tree.calls[id(element)] = self._call(element, called, tree.source.format)
                    called.is_called = True
                    size, depth = size + called.size, depth + called.depth
            tree.depth = max(tree.depth, depth)
        tree.size, tree.depth = max(size, 1), max(tree.depth, 1)
        if tree.size > limits.TREE_NODES:
            raise _too_large(tree, f"{limits.TREE_NODES:,} nodes")
        if tree.depth > limits.TREE_LEVELS:
            raise _too_large(tree, f"{limits.TREE_LEVELS} levels")
        self.in_order.append(tree)

    def _is_subtree(self, element: Element, within: XmlOutline) -> bool:
        """Format 3 also lets a tree's ID be a tag."""
        tag = element.tag
        is_node = tag in BUILT_INS or (tag in self._models and self._models[tag].tag not in SUBTREES)
        is_tree = self.by_id.get(tag, within) is not within
        return tag in SUBTREES or (is_tree and not is_node and not element.children)

    def _call(self, element: Element, called: XmlOutline, format: int) -> Call:
        is_on = ("true", "1")
        sharing = next((name for name in SHARING if element.attributes.get(name, "").lower() in is_on), "")
        call, ports = Call(called, {}, {}, sharing), ports_of(element)
        if sharing == "__shared_blackboard":
            return call
        if format == 4 and not sharing and (model := self._models.get(called.source.id)):
            modelled = (port.attributes for port in model.children)
            ports |= {
                port["name"]: port["default"]
                for port in modelled
                if port.get("name") and port.get("default") and port["name"] not in ports
            }
        for remap in (child.attributes for child in element.children if child.tag == "remap"):
            if remap.get("internal") and remap.get("external"):
                call.pointers[remap["internal"]] = remap["external"]
        for port, text in ports.items():
            names_a_key = format == 3 and element.tag != "SubTreePlus"
            if key := pointed_at(port, text, format) or (text if names_a_key else None):
                call.pointers[port] = key
            elif not names_a_key:
                call.constants[port] = text
        return call


def _too_large(tree: XmlOutline, limit: str) -> BadInput:
    message = f"the tree is past the limit of {limit}, counted with its subtrees expanded"
    return BadInput(Problem(tree.source.file, (f"line {tree.source.element.line}",), message))
