"""Compiles a tree file and its subtrees to a plan."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import msgspec

from behaviours.assets import limits
from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.library import Library, asset_name
from behaviours.assets.problems import DUPLICATE_ID, BadInput, Place, Problem, Report, quoted, unknown
from behaviours.engine.attachments import Attachment
from behaviours.engine.node import Composite
from behaviours.engine.part import Part
from behaviours.engine.pausing import give_way
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.declarations import OWN_KEYS, KeySpec, blackboard_keys, declare
from behaviours.nodes.composites.run_subtree import RunSubtree
from behaviours.nodes.composites.slot import Slot
from behaviours.trees.catalog import Catalog, gives_way, is_taken_over
from behaviours.trees.document import AttachmentFields, NodeFields, TreeFile, part_ids
from behaviours.trees.parameters import ParameterReader
from behaviours.trees.subtrees import subtree_scope
from behaviours.trees.transitions import check_transitions

_GROUP_OF_KIND = {"task": "children", "composite": "children", "service": "services"}
# Bounds the work on a file that has few nodes and a great many decorators.
_MOST_PARTS = 10 * limits.TREE_NODES
_FIELD_NAMES = {kind: frozenset(kind.__struct_fields__) for kind in (NodeFields, AttachmentFields)}


def group_of(kind: str) -> str:
    """The list of its parent in which a part of this kind belongs."""
    return _GROUP_OF_KIND.get(kind, "decorators")


def _is_enabled(part: object) -> bool:
    return not (isinstance(part, dict) and part.get("disabled") is True)


class _Source(NamedTuple):
    """What one tree file says, however often it is used."""

    file: str
    root: Any
    ids: Mapping[Place, str]
    keys: dict[str, KeySpec]
    given_to: Place | None = None  # For nodes that are in no file: the node whose children they are.


class _Use(NamedTuple):
    """One use of a tree: the top one, or a subtree's."""

    source: _Source
    prefix: str
    scope: dict[str, KeySpec]
    callers: tuple[str, ...]


def compile_tree(
    library: Library,
    name: str,
    catalog: Catalog,
    report: Report,
    file: str = "",
    place: Place = (),
    slots: Mapping[str, str] | None = None,
) -> TreePlan | None:
    """The plan, or None if it cannot be built. `file` and `place` say who asked for the tree.

    `slots` names the tree that fills each slot.
    """
    compiler = _Compiler(library, catalog, slots or {})
    try:
        plan = compiler.tree(name, file or library.file("trees", name), place)
    except BadInput as error:
        compiler.report.add(*error.problems)
        plan = None
    report.add(*compiler.report.problems)
    return None if compiler.report.errors else plan


def declared_keys(library: Library, name: str) -> dict[str, KeySpec]:
    """The keys that a tree declares or gets from its blackboard, as far as they can be read."""
    report, file = Report(), library.file("trees", name)
    document = library.follow("trees", name, "", (), report)
    tree = None if document is None else read_struct(document, TreeFile, file, (), report)
    return (tree and _keys_of(tree, library, file, report, {})) or {}


def _keys_of(
    tree: TreeFile, library: Library, file: str, report: Report, sources: dict[str, Document]
) -> dict[str, KeySpec] | None:
    errors = len(report.errors)
    keys: dict[str, KeySpec] = {}
    if tree.blackboard is not None:
        keys = blackboard_keys(library, tree.blackboard, file, ("blackboard",), report, sources)
    declare(keys, tree.keys, file, report)
    if len(report.errors) > errors and tree.blackboard is not None and not keys.keys() - tree.keys:
        return None  # Every use of the blackboard's keys would be an error too, and hide the cause.
    return keys


class _Compiler:
    """One compilation of a tree and its subtrees to a plan."""

    def __init__(self, library: Library, catalog: Catalog, slots: Mapping[str, str]) -> None:
        self._slots = dict(slots)
        self.report = Report()
        self._library = library
        self._catalog = catalog
        self._sources: dict[str, _Source | None] = {}
        self._documents: dict[str, Document] = {}
        self._keys = dict(OWN_KEYS)
        self._bits: dict[str, int] = {}
        self._nodes = self._parts = 0
        self._asked: list[tuple[Any, Mapping[str, Any], list[str]]] = []

    def tree(self, name: str, file: str, place: Place) -> TreePlan | None:
        source = self.source(name, file, place)
        if source is None:
            return None
        self._keys = source.keys | OWN_KEYS
        root = self._part(source.root, ("root",), _Use(source, "", dict(self._keys), (source.file,)), 1)
        if root is None:
            return None
        parts = {part.address: part for part in root.walk()}
        if any(part.cls.kind == "transition" for part in parts.values()):
            ids = {one.file: set(one.ids.values()) for one in self._sources.values() if one}
            check_transitions(root, parts, ids, self.report)
        return TreePlan(
            name=name,
            root=root,
            keys=self._keys,
            bits=self._bits,
            parts=parts,
            sources=self._documents,
            slots=self._slots,
            asked=self._asked,
        )

    def source(self, name: str, asker: str, place: Place) -> _Source | None:
        if name not in self._sources:
            document = self._library.follow("trees", name, asker, place, self.report)
            if document is None:
                return None
            self._sources[name] = self._read(self._library.file("trees", name), document)
        return self._sources[name]

    def _read(self, file: str, document: Document) -> _Source | None:
        self._documents[file] = document
        tree = read_struct(document, TreeFile, file, (), self.report)
        if tree is None:
            return None
        keys = _keys_of(tree, self._library, file, self.report, self._documents)
        if keys is None:
            return None
        ids = part_ids(document)
        first: dict[str, Place] = {}
        for place, own in ids.items():
            if "/" in own and "/" not in ids.get(place[:-2], ""):
                self.report.error(file, (*place, "id"), 'an id cannot hold "/"')
            elif first.setdefault(own, place) != place:
                other = Problem(file, first[own], "").where
                self.report.error(
                    file, (*place, "id"), f"duplicate id {quoted(own)}; {other} has it too", DUPLICATE_ID
                )
        return _Source(file, tree.root, ids, keys)

    def _part(self, raw: Any, place: Place, use: _Use, depth: int) -> PartPlan | None:
        give_way()
        file = use.source.file
        group = str(place[-2]) if len(place) > 1 else "children"
        self._count(group, depth, use)
        fields = self._fields(raw, NodeFields if group == "children" else AttachmentFields, file, place)
        if fields is None:
            return None
        if fields.disabled:
            self.report.error(file, (*place, "disabled"), "the root cannot be disabled")
        cls = self._catalog.get(fields.type)
        if cls is None:
            message = unknown("node type", fields.type, self._catalog) + self._library.note_on_unknown_types
            self.report.error(file, (*place, "type"), message)
            return None
        if gives_way(fields.type) and not _looks_like(cls, fields, group):
            self._note_namesake(fields.type, file, (*place, "type"))
        if group_of(cls.kind) != group:
            message = f'{fields.type} is a {cls.kind}, so it belongs under a node\'s "{group_of(cls.kind)}"'
            self.report.error(file, (*place, "type"), message)
            return None
        address = use.prefix + use.source.ids[place]
        plan = PartPlan(cls=cls, address=address, name=fields.name or fields.type, file=file, place=place)
        reader = ParameterReader(plan, use.scope, self._library, self.report)
        reader.read(fields.params)
        if plan.uses:
            self._keys |= {spec.label: spec for spec in reader.hidden.values()}
            plan.mask = self._mask(reader.followed)
            plan.entry_mask = plan.mask | self._mask(reader.read_on_entry)
        if isinstance(fields, NodeFields):
            if fields.decorators:
                plan.decorators = self._group(fields.decorators, (*place, "decorators"), use, depth)
            if fields.services:
                plan.services = self._group(fields.services, (*place, "services"), use, depth)
            if fields.children:
                plan.children = self._group(fields.children, (*place, "children"), use, depth + 1)
            self._check_shape(plan, sum(map(_is_enabled, fields.children)))
            if "tree" in cls.params and cls.params["tree"].role == "tree" and "tree" in plan.values:
                self._expand(plan, plan.values["tree"], (*place, "params", "tree"), use, depth)
            elif cls is Slot and (filler := self._slots.get(plan.values.get("slot", ""))):
                self._expand(plan, filler, (*place, "params", "slot"), use, depth)
            elif issubclass(cls, Composite) and cls.subtrees_from:
                self._add_subtrees(plan, cls, use, depth)
            elif (
                issubclass(cls, Composite)
                and cls.children_from
                and (given := self._slots.get(cls.children_from))
            ):
                self._add_given(plan, json.loads(given), use, depth)
        if use.source.given_to:
            plan.place = use.source.given_to
        return plan

    def _add_given(self, plan: PartPlan, nodes: list[Document], use: _Use, depth: int) -> None:
        ids = part_ids({"root": {"children": nodes}})
        source = use.source._replace(ids=ids, given_to=plan.place)
        inner = use._replace(source=source, prefix=f"{plan.address}/")
        plan.children = self._group(nodes, ("root", "children"), inner, depth + 1)

    def _add_subtrees(self, plan: PartPlan, cls: type[Composite], use: _Use, depth: int) -> None:
        library = self._library
        self._asked.append((cls, plan.values, names := cls.subtrees(library, plan.values)))
        for name in (name for name in names if library.file("trees", name) not in use.callers):
            address, values = f"{plan.address}/{name}", {"tree": name, "bind": None, "isolated": False}
            child = PartPlan(
                cls=RunSubtree, address=address, name=name, file=plan.file, place=plan.place, values=values
            )
            self._expand(child, name, plan.place, use, depth + 1)
            plan.children += (child,)

    def _note_namesake(self, name: str, file: str, place: Place) -> None:
        """The part may have been written for the other type of that name."""
        if is_taken_over(name, self._catalog):
            message = (
                f"{name} here is your own class, which hides the built-in {name}; rename it to have both"
            )
            self.report.error(file, place, message)
        elif note := self._library.note_on_unknown_types:
            self.report.error(file, place, f"{name} here is the built-in node{note}")

    def _fields(
        self, raw: Any, kind: type[AttachmentFields], file: str, place: Place
    ) -> AttachmentFields | None:
        """Nearly every part is well formed, and so needs no search for what to report."""
        if isinstance(raw, dict) and _FIELD_NAMES[kind].issuperset(raw):
            try:
                return msgspec.convert(raw, kind)
            except msgspec.ValidationError:
                pass
        return read_struct(raw, kind, file, place, self.report)

    def _mask(self, labels: Iterable[str]) -> int:
        return sum({self._bits.setdefault(label, 1 << len(self._bits)) for label in labels})

    def _group(self, items: list[Any], place: Place, use: _Use, depth: int) -> tuple[PartPlan, ...]:
        parts = [
            self._part(item, (*place, index), use, depth)
            for index, item in enumerate(items)
            if _is_enabled(item)
        ]
        return tuple(part for part in parts if part)

    def _count(self, group: str, depth: int, use: _Use) -> None:
        self._nodes += group == "children"
        self._parts += 1
        if self._nodes > limits.TREE_NODES:
            limit = f"{limits.TREE_NODES:,} nodes"
        elif self._parts > _MOST_PARTS:
            limit = f"{_MOST_PARTS:,} nodes, decorators and services"
        elif depth > limits.TREE_LEVELS:
            limit = f"{limits.TREE_LEVELS} levels"
        else:
            return
        message = f"the tree is past the limit of {limit}, counted with its subtrees expanded"
        raise BadInput(Problem(use.callers[0], ("root",), message))

    def _check_shape(self, plan: PartPlan, children: int) -> None:
        least, most = plan.cls.child_count if issubclass(plan.cls, Composite) else (0, 0)
        if children < least or (most is not None and children > most):
            bound = f"at least {least}" if children < least else f"at most {most}"
            wanted = "no" if most == 0 else f"exactly {most}" if least == most else bound
            noun = "child" if wanted.endswith(" 1") else "children"
            message = f"{plan.cls.__name__} takes {wanted} {noun}, but has {children}"
            self.report.error(plan.file, (*plan.place, "children"), message)
        taken = set()
        for part in plan.decorators:
            slot = part.cls.slot if issubclass(part.cls, Attachment) else ""
            if slot and slot in taken:
                self.report.error(plan.file, part.place, f"a node can have only one {slot}")
            taken.add(slot)

    def _expand(self, plan: PartPlan, name: object, place: Place, use: _Use, depth: int) -> None:
        if not isinstance(name, str):
            self.report.error(plan.file, place, f"expected a tree's name, got {quoted(name)}")
            return
        source = self.source(name, plan.file, place)
        if source is None:
            return
        if source.file in use.callers:
            circle = " → ".join(
                map(asset_name, (*use.callers[use.callers.index(source.file) :], source.file))
            )
            self.report.error(plan.file, place, f"the tree {quoted(name)} includes itself: {circle}")
            return
        scope = subtree_scope(plan, source.file, source.keys, use.scope, self.report)
        self._keys |= {spec.label: spec for spec in scope.values() if spec.label not in self._keys}
        inner = _Use(source, f"{plan.address}/", scope, (*use.callers, source.file))
        root = self._part(source.root, ("root",), inner, depth + 1)
        plan.children = (root,) if root else ()


def _looks_like(cls: type[Part], fields: AttachmentFields, group: str) -> bool:
    needed = {name for name, param in cls.params.items() if param.required}
    has_children = isinstance(fields, NodeFields) and bool(fields.children)
    least, most = cls.child_count if issubclass(cls, Composite) else (0, 0)
    fits = most != 0 if has_children else least == 0
    return fits and group_of(cls.kind) == group and needed <= fields.params.keys() <= cls.params.keys()
