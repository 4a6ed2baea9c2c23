"""Writes a tree and its subtrees as one BehaviorTree.CPP file."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from behaviours.assets.files import Document
from behaviours.assets.library import Library, composed
from behaviours.assets.problems import BadInput, Place, Problem, Report, quoted
from behaviours.btcpp.branch_export import BranchWriter
from behaviours.btcpp.conforming import conform
from behaviours.btcpp.markup import Element, markup_text, xml_name
from behaviours.btcpp.node_export import NodeWriter, Trees
from behaviours.btcpp.script_export import entry_name, literal
from behaviours.btcpp.sources import MODELS
from behaviours.btcpp.spelling import Origin, origin_of
from behaviours.btcpp.vocabulary import id_of
from behaviours.engine.plan import TreePlan
from behaviours.keys.declarations import KeySpec
from behaviours.trees.catalog import Catalog
from behaviours.trees.compiler import compile_tree


def export_xml(
    library: Library, catalog: Catalog, name: str, format: int | None = None
) -> tuple[str, list[Problem]]:
    """The file's text, and the differences in meaning. Raises `BadInput` if the tree cannot be built.

    `format` is 3 or 4. With None it is the one that the tree was imported from, or else 4.
    """
    export = _Export(library, catalog, composed(name), format)
    root = export.root()
    for element in root.walk():
        for old in (old for old in (element.tag, *element.attributes) if xml_name(old) != old):
            export.warn(f"{quoted(old)} cannot be a name in XML, and is written as {xml_name(old)}")
    text, replaced = markup_text(root)
    if replaced:
        export.warn("control characters, which XML cannot hold, are replaced")
    return text, export.report.problems


class _Export:
    """One export of a tree and its subtrees, in progress."""

    def __init__(self, library: Library, catalog: Catalog, name: str, format: int | None) -> None:
        self._library, self._catalog, self._name = library, catalog, name
        self.report = Report()
        self._keys: dict[str, Mapping[str, KeySpec]] = {}  # By tree, for each that is to be written.
        self._models: dict[str, Element] = {}
        self._scripted: dict[str, KeySpec] = {}
        self._unnamed: dict[str, dict[str, str]] = {}  # The attributes of trees that were read with no ID.
        self._said: set[str] = set()
        self._names = {library.file("trees", one): one for one in library.names("trees")}
        self._plan = self._compile(name)
        self._origin = self._origin_of(name)
        self._format = format or (self._origin.format if self._origin else 4)
        self._kin = self._find_kin(self._origin) if self._origin else {}

    def warn(self, message: str) -> None:
        self.report.warn(self._library.file("trees", self._name), (), message)

    def root(self) -> Element:
        origin = self._origin
        root = self._as_imported(origin, origin.layout) if origin and origin.layout else self._afresh()
        if self._format == 3 and root.attributes.get("BTCPP_format") != "3":
            root.attributes.pop("BTCPP_format", None)
        elif self._format == 4 and not (origin and origin.layout and origin.format == 4):
            root.attributes = {"BTCPP_format": ""} | root.attributes | {"BTCPP_format": "4"}
        models = next((child for child in root.children if child.tag == MODELS), Element(MODELS))
        known = {model.attributes.get("ID") for model in models.children}
        used = {id_of(node) for node in root.walk()}
        for own in self._unnamed.keys() & {*used, root.attributes.get("main_tree_to_execute")}:
            self._unnamed[str(own)]["ID"] = str(own)
        wanted = self._models.keys() & used - known
        models.children += [self._models[own] for own in sorted(wanted)]
        if (wanted or not origin) and not any(child is models for child in root.children):
            root.children.append(models)
        if self._format == 4 or not origin:
            for note in conform(root, origin is not None):
                self.warn(note)
        return root

    def _afresh(self) -> Element:
        trees = [self._tree(name) for name in self._keys]
        if self._origin is None:
            self._start_keys(trees[0])
        for other in map(self._origin_of, self._kin.values()):
            if other and other.layout:
                for models in (one for one in other.layout.children if one.tag == MODELS):
                    self._models |= {model.attributes.get("ID", ""): model for model in models.children}
        return Element("root", {"main_tree_to_execute": self._tree_id(self._name)}, trees)

    def _as_imported(self, origin: Origin, layout: Element) -> Element:
        for name in self._kin.values():
            if name not in self._keys:
                self._compile(name)
        waiting, items = dict.fromkeys(self._keys), []
        for item in layout.children:
            if item.tag != "BehaviorTree":
                items.append(item)
            elif name := self._kin.get(item.attributes.get("index", ""), ""):
                items.append(replace(self._tree(name), before=item.before))
                waiting.pop(name, None)
        at = max((at + 1 for at, item in enumerate(items) if item.tag == "BehaviorTree"), default=0)
        items[at:at] = map(self._tree, waiting)
        if origin.includes:
            self.warn(f"what it included is written into this one file: {', '.join(origin.includes)}")
        is_renamed = origin.name != self._name and "main_tree_to_execute" in layout.attributes
        if origin.includes or waiting or is_renamed:
            layout.attributes["main_tree_to_execute"] = self._tree_id(self._name)
        return replace(layout, children=items)

    def _find_kin(self, origin: Origin) -> dict[str, str]:
        """The trees of the same import, by their place in it. An original goes before a copy."""
        kin: dict[str, str] = {}
        for name in self._library.names("trees"):
            with suppress(BadInput):
                other = self._origin_of(name)
                if other and other.source == origin.source:
                    place = str(other.index)
                    if (
                        place not in kin
                        or name in self._keys
                        or (name == other.name and kin[place] not in self._keys)
                    ):
                        kin[place] = name
        return kin | {str(origin.index): self._name}

    def _compile(self, name: str) -> TreePlan:
        report = Report()
        plan = compile_tree(self._library, name, self._catalog, report)
        if plan is None:
            raise BadInput(*report.errors)
        for part in plan.parts.values():
            self._keys.setdefault(self._names[part.file], part.scope)
        return plan

    def _document(self, name: str) -> Document:
        return self._library.document("trees", name) or {}

    def _keys_of(self, name: str) -> Mapping[str, KeySpec]:
        return self._keys.get(composed(name), {})

    def _origin_of(self, name: str) -> Origin | None:
        return origin_of(self._document(name))

    def _tree_id(self, name: str) -> str:
        """The ID that it was imported with, unless it has been renamed or another tree here has that name."""
        name = composed(name)
        origin = self._origin_of(name)
        own = origin.tree.attributes.get("ID", name) if origin and origin.name == name else name
        return own if own not in self._keys or own in self._kin.values() else name

    def _tree(self, name: str) -> Element:
        document, origin, file = (
            self._document(name),
            self._origin_of(name),
            self._library.file("trees", name),
        )

        def warn(place: Place, message: str) -> None:
            if "you must supply" not in message or message not in self._said:
                self.report.warn(file, place, message)
            self._said.add(message)

        trees = Trees(self._tree_id, lambda other: self._document(other)["root"], self._keys_of)
        nodes = NodeWriter(self._catalog, self._keys[name], self._format, trees, origin is not None)
        same_format = origin is not None and origin.format == self._format
        node = BranchWriter(nodes, self._catalog, same_format, warn).branch(document["root"], ("root",))
        self._models = nodes.models | self._models
        for key, spec in nodes.scripts.used.items():
            # Each use of a subtree may bind the name differently, or leave it to the top tree's key.
            self._scripted |= {one.label: one for one in (spec, self._plan.keys.get(key, spec))}
        if document.get("drafts"):
            warn(("drafts",), "nodes that are not connected are left out")
        if origin is None:
            comments = [f" {document['description']} "] if document.get("description") else []
            return Element("BehaviorTree", {"ID": name}, [node], before=comments)
        tree = holder = origin.tree
        if "ID" in tree.attributes or origin.name != name:
            tree.attributes["ID"] = self._tree_id(name)
        else:
            self._unnamed[self._tree_id(name)] = tree.attributes
        if tree.children and tree.children[0].tag == "Root":
            holder = tree.children[0] if same_format else tree
            tree.children = tree.children if same_format else tree.children[0].children + tree.children[1:]
        if not (origin.was_empty and document["root"] == {"type": "Sequence"}):
            holder.children.insert(0, node)
        return tree

    def _start_keys(self, tree: Element) -> None:
        """A script cannot read an entry that nothing has set."""
        specs = [spec for spec in self._plan.keys.values() if spec.is_declared]
        starts = {}
        wanted = (*self._scripted.values(), *(spec for spec in specs if spec.default != spec.type.start))
        for spec in sorted(wanted, key=lambda spec: spec.label == spec.name):  # The top tree's prevail.
            try:
                if self._format == 3 or spec.is_trigger:
                    raise ValueError
                starts[entry_name(spec.name)] = literal(spec.default, spec.type)
            except ValueError:
                self.warn(f"the key {spec.name} has no starting value there; set it before the first tick")
        if starts:
            code = "; ".join(f"{name} := {value}" for name, value in starts.items())
            once = Element("RunOnce", {"name": "Starting values"}, [Element("Script", {"code": code})])
            tree.children = [Element("Sequence", {}, [once, *tree.children])]
        spellings = Counter(map(entry_name, {spec.name for spec in specs}))
        remarks = {
            "these keys have one name there; rename them to keep them apart": (
                spec.name for spec in specs if spellings[entry_name(spec.name)] > 1
            ),
            "these keys are the agent's own there, and not a team's or the world's": (
                spec.name for spec in specs if spec.scope != "agent"
            ),
            "these keys of subtrees are shared with their callers there": (
                spec.name for spec in specs if spec.label != spec.name and spec.scope == "agent"
            ),
            "your program must keep these entries up to date": (
                entry_name(spec.name) for spec in self._scripted.values() if spec.read_only
            ),
            "these keys are renamed": (
                f"{spec.name} to {entry_name(spec.name)}"
                for spec in specs
                if entry_name(spec.name) != spec.name
            ),
        }
        for remark, names in remarks.items():
            if listed := ", ".join(dict.fromkeys(names)):
                self.warn(f"{remark}: {listed}")
